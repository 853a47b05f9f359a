"""The engine's tuning numbers, each with what it trades. None of them is a rule of any game."""

POOL = 3
"""The routes that a search proposes for ranking by whole journeys, besides each objective's leader. More of them find a
slightly better winner, and each costs a journey's figures."""

PATIENCE = 300
"""A search for routes gives up after going on from so many labels, and as many again for each route that is wanted.
More of them find the very best route on a longer run under a tight purse."""

PRICE_ROUNDS = 6
PRICE_STEPS = 200_000
"""After that, so many prices on credits are tried, unless the plan has taken so many steps of search already. More of
them spend the purse more fully, but each needs new trees."""

LABELS_FOR_A_REACH = 6000
MOST_LABELS_A_NODE = 12
"""A reach shares so many labels among its nodes. More of them find a slower way that the purse covers, or a safer one,
on a larger map."""

WARY_MARGIN = 1.2
"""A second order of calls allows so many times the usual time. More of it keeps deadlines more surely, but fewer."""

FIRST_GROUP = 0.002
"""A journey's chain first grows to the nodes that are a third as likely as this. A higher one samples more of it."""

LEEWAY = 0.003
LEEWAY_OF_LATER = 0.012
"""The error that a chain's samples aim at, as a share of the arrivals and of the later attempts. The second is for the
mean cost of a free route, all of which comes from those. Half the leeway takes four times as many samples."""

MOST_GROUPS = 1500
"""A round of growth follows no more samples than this. More of them are more exact on long runs with a tight purse."""

SMALL_CHAIN = 300
"""Up to so many nodes it follows even the rarest, so that on a small map a route's figures are the same in any list."""

PLENTY = 5
RAREST_BILL = 0.0001
"""A chain does not follow a purse that is so many standard deviations over a journey's mean cost, and that covers any
one bill but with this chance. To follow it takes up to twice as long."""

MANY_LANDINGS = 24
"""Of a later attempt's mishap with more landings than this, the chain follows only a sample."""

WALKERS = 4000
"""The ships that sample the curve of a journey's times. More of them make it smoother."""
