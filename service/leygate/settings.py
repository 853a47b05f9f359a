"""Settings of the server, from `LEYGATE_*` environment variables."""

import os
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, ValidationError
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from leygate.budget import DOCUMENT_STEPS, ODDS_STEPS, SEARCH_STEPS
from leygate.names import nearest
from leygate.refusals import LeygateError

PREFIX = "LEYGATE_"

_Origin = Annotated[str, Field(pattern=r"^(\*|null|[a-z][a-z0-9+.-]*://[^/\s*]+)$")]
_Lower = BeforeValidator(lambda text: text.lower() if isinstance(text, str) else text)
_Commas = BeforeValidator(lambda text: text.lower().replace(",", " ").split() if isinstance(text, str) else text)


class SettingsError(LeygateError):
    """It stops start-up."""


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix=PREFIX)

    host: str = Field(default="127.0.0.1", min_length=1)
    port: int = Field(default=8000, ge=0, le=65535)
    workers: int = Field(default=1, ge=1, le=256)
    allowed_origins: Annotated[list[_Origin], NoDecode, _Commas] = Field(default=["*"])
    max_body_bytes: int = Field(default=4 * 1024 * 1024, ge=1024)
    max_search_steps: int = Field(default=SEARCH_STEPS, ge=1)
    max_odds_steps: int = Field(default=ODDS_STEPS, ge=1)
    max_document_steps: int = Field(default=DOCUMENT_STEPS, ge=1)
    max_waiting_jobs: int = Field(default=8, ge=1)
    client_timeout_seconds: float = Field(default=20, gt=0, allow_inf_nan=False)
    # Longer than the usual proxies keep an idle connection, or one would send a request just as we close.
    keep_alive_seconds: int = Field(default=130, ge=1)
    drain_seconds: int = Field(default=1, ge=0)
    log_level: Annotated[Literal["debug", "info", "warning", "error"], _Lower] = "info"
    log_format: Annotated[Literal["json", "text"], _Lower] = "json"


def read_settings() -> Settings:
    known = [PREFIX + name.upper() for name in Settings.model_fields]
    for name in os.environ:
        # Only a likely slip is refused: Kubernetes and others set variables with this prefix too.
        if name.startswith(PREFIX) and name not in known and (meant := nearest(name, known, cutoff=0.9)):
            raise SettingsError(f"{name} is not a setting. Did you mean {meant}?")
    try:
        return Settings()
    except ValidationError as error:
        lines = []
        for each in error.errors():
            problem = each["msg"]
            if each["type"] == "string_pattern_mismatch":
                problem = "Give * or origins such as https://vtt.example:30000, with no path or closing slash"
            lines.append(f"{PREFIX}{str(each['loc'][0]).upper()}={each['input']}: {problem}.")
        raise SettingsError("\n".join(lines)) from None
