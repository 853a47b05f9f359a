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

RAREST_NODE = 2e-4
UNFOLLOWED = 0.001
"""A journey's chain grows to the nodes that are this likely, and then on until the ships that it has not followed are
this share of those that arrive. That is the most by which it may overstate the arrivals."""

UNFOLLOWED_OF_LATER = 0.01
"""Nor may they be more than this share of the later attempts. Where mishaps are rare and a route is free, those make up
all of the mean cost."""

LARGE_CHAIN = 10_000
MOST_LEEWAY = 8
"""Past so many edges, that share rises with the chain's size, to so many times as much. Without that, a long run on a
tight purse would be refused."""

SMALL_CHAIN = 300
"""Up to so many nodes it follows even the rarest, so that on a small map a route's figures are the same in any list."""

PLENTY = 5
RAREST_BILL = 0.0001
"""A chain stops following a purse that is so many standard deviations over what is still to be spent, and that covers
any one bill with this chance. To follow every purse takes twice as long."""

PURSE_GAP = 0.25
"""A large chain does not tell apart all purses that lie within so many standard deviations of a journey's cost. The gap
goes in step with the chain's size. Without it, long runs in jump space are refused."""

RARE_CREW = 0.001
RARE_NEED = 0.03
"""In a large chain, a crew that is so rare forgets a rutter that it needs again with less than this chance. Without
that, a map with a fee on every line takes up to three times as long. At 0.3, chances can be ten points out."""

LEAST_SHARE_OF_COST = 0.001
"""A rutter that makes up less of a journey's mean cost counts each time that it is needed. Each of the others takes
one more solution of the chain."""

MANY_LANDINGS = 24
RAREST_LANDING = 0.0001
"""Of a later attempt's mishap with more landings than this, the chain follows so few that each has about this chance.
To follow them all takes a seventh longer, and moves a mean cost by up to 2%."""

WALKERS = 4000
"""The ships that sample the curve of a journey's times. More of them make it smoother."""
