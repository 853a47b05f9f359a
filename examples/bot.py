"""A chat bot that flies one Aether ship for each channel. Run it with a service's address, and type to it."""

import json
import re
import secrets
import sys
from pathlib import Path
from typing import Any
from urllib.error import HTTPError
from urllib.request import urlopen

MAP = json.loads((Path(__file__).parent / "maps/lantern-reach.json").read_bytes())
RULES = {"ruleset": "aether", "map": MAP, "navigator": {"skill": 1}, "carryOn": True}
HELP = "Say `!plan STAR`, `!go STAR`, `!roll 3 4` or `!ship`."


class Channel:
    def __init__(self, address: str) -> None:
        self.address = address.rstrip("/")
        # The service keeps nothing, so this is all that must be saved between evenings.
        self.kept: dict[str, Any] = {"origin": {"system": "tallow"}, "ship": {"credits": 1000}}
        self.waiting: tuple[dict[str, Any], str] | None = None
        """A request that waits for dice, and the id of that roll."""

    def reply(self, message: str) -> str:
        command, _, rest = message.strip().partition(" ")
        trip = {**RULES, **self.kept, "destination": {"system": rest}}
        try:
            if command == "!plan" and rest:
                return str(self.post("planRoute", trip)["routes"][0]["summary"])
            if command == "!ship":
                return f"At {self.kept['origin']['system']}, with {self.kept['ship']['credits']} credits."
            if command == "!go" and rest and not self.waiting:
                return self.fly({**trip, "seed": secrets.token_hex(16), "askFor": ["check"], "rolls": []})
            if command == "!roll" and self.waiting and re.fullmatch(r"\d{1,3}([ ,]+\d{1,3})*", rest):
                request, roll_id = self.waiting
                faces = [int(face) for face in re.findall(r"\d+", rest)]
                return self.fly({**request, "rolls": [*request["rolls"], {"id": roll_id, "faces": faces}]})
        except HTTPError as refusal:
            return str(json.load(refusal)["detail"])
        except OSError:
            return "The service does not answer. Try again."
        return "A voyage waits for your dice, such as `!roll 3 4`." if self.waiting else HELP

    def fly(self, request: dict[str, Any]) -> str:
        """It never says the seed, from which the players could work out the dice to come."""
        voyage = self.post("resolveCrossing", request)
        if voyage["pending"]:
            self.waiting = request, voyage["pending"]["id"]
            return str(voyage["pending"]["text"])
        self.waiting = None
        self.kept = {"origin": voyage["location"], "ship": voyage["ship"]}
        return str(voyage["summary"])

    def post(self, operation: str, request: dict[str, Any]) -> Any:
        with urlopen(f"{self.address}/v1/{operation}", json.dumps(request).encode(), timeout=30) as answer:
            return json.load(answer)


if __name__ == "__main__":
    channel = Channel(sys.argv[1] if sys.argv[1:] else "http://127.0.0.1:8000")
    for line in sys.stdin:
        print(channel.reply(line), flush=True)
