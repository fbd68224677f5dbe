"""Which model to ask, and where. There is no default address."""

import ipaddress
import json
import os
import tomllib
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from attrs import field, frozen

from lowband.catalog.home import home
from lowband.catalog.saving import save_whole
from lowband.catalog.text import read_text
from lowband.core.errors import Refusal

__all__ = [
    "BUDGET", "Model", "address", "budget_for", "config_file", "configured", "from_environment",
    "key_for", "number", "refused_by", "remember_refused", "save", "saved",
]  # fmt: skip

TIMEOUT = 45  # seconds of silence; a local model can take half of that to read a prompt
BUDGET = 1_600  # tokens of prompt, which leaves room for a reply in a context of 2,048
MOST = 6_000  # tokens of prompt that are worth paying and waiting for, in any context
LEAST = 600
_LIMITS = {"timeout": (TIMEOUT, 0.1, 3_600), "budget": (BUDGET, LEAST, 200_000)}


@frozen
class Model:
    url: str
    name: str
    key: str = field(default="", repr=False)
    timeout: float = TIMEOUT
    budget: int = BUDGET

    @property
    def host(self) -> str:
        return urlsplit(self.url).netloc

    @property
    def is_local(self) -> bool:
        name = urlsplit(self.url).hostname or ""
        try:
            return ipaddress.ip_address(name).is_loopback
        except ValueError:
            return name == "localhost"


def config_file() -> Path:
    return home() / "config.toml"


def _config() -> dict[str, Any]:
    path = config_file()
    try:
        config = tomllib.loads(read_text(path)) if path.exists() else {}
    except tomllib.TOMLDecodeError as error:
        raise Refusal(f"{path} is not valid TOML: {error}. Mend it or delete it.") from error
    if not isinstance(config.get("ai", {}), dict):
        raise Refusal(f"In {path}, the model's settings go under a line that says [ai].")
    return config


def saved() -> dict[str, Any]:
    found: dict[str, Any] = _config().get("ai", {})
    return found


def save(settings: dict[str, Any]) -> None:
    import tomli_w

    config = _config() | {"ai": settings}
    home().mkdir(parents=True, exist_ok=True)
    save_whole(config_file(), tomli_w.dumps(config))


def _refusals() -> dict[str, list[str]]:
    with suppress(OSError, ValueError, TypeError, AttributeError):  # It is only learnt again.
        stored = json.loads((home() / "refused.json").read_bytes())
        return {model: list(map(str, parts)) for model, parts in stored.items()}
    return {}


def refused_by(model: Model) -> set[str]:
    """The parts of a request that this model is known not to take."""
    return set(_refusals().get(f"{model.name} at {model.url}", ()))


def remember_refused(model: Model, parts: set[str]) -> None:
    known = _refusals() | {f"{model.name} at {model.url}": sorted(parts)}
    with suppress(OSError):
        home().mkdir(parents=True, exist_ok=True)
        (home() / "refused.json").write_text(json.dumps(known, indent=2))


def budget_for(context: int) -> int:
    """A third of the model's context is left for its reply."""
    return max(LEAST, min(MOST, context * 2 // 3)) if context else BUDGET


def from_environment(setting: str) -> str:
    return os.environ.get(f"LOWBAND_AI_{setting.upper()}", "").strip()


def address(typed: str) -> str:
    """The address in the one spelling by which keys are matched to it."""
    try:
        parts = urlsplit(typed.strip())
        sound = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        sound = False
    if not sound or not typed.strip().isprintable():
        raise Refusal("The model's address should look like http://localhost:11434/v1.")
    if "@" in parts.netloc or parts.query:
        raise Refusal("Leave the key and any ?query out of the model's address.")
    return parts.geturl().rstrip("/").removesuffix("/chat/completions")


def key_for(url: str) -> str:
    """A key goes only to the address that it was set beside."""
    file, moved = saved(), from_environment("url")
    in_file = str(file.get("url", "")).strip().rstrip("/").removesuffix("/chat/completions") == url
    if moved and address(moved) == url and from_environment("key"):
        return from_environment("key")
    if not in_file:
        return ""
    return str(file.get("key", "" if moved else from_environment("key"))).strip()


def number(setting: str, default: float = 0) -> float:
    usual, low, high = _LIMITS[setting]
    default = default or usual
    try:
        if (
            low
            <= (value := float(from_environment(setting) or saved().get(setting, default)))
            <= high
        ):
            return value
    except (TypeError, ValueError):
        pass
    raise Refusal(f"The model's {setting} must be a number from {low} to {high:,}.")


def configured() -> Model | None:
    """The environment's settings come before the file's."""
    file = saved()
    url, name = (from_environment(s) or str(file.get(s, "")).strip() for s in ("url", "model"))
    if not url:
        return None
    if not name:
        raise Refusal("The model has an address but no name. Run `lowband ai setup`.")
    url = address(url)
    is_saved = (file.get("url"), file.get("model")) == (url, name)
    context = file["context"] if is_saved and type(file.get("context")) is int else 0
    budget = int(number("budget", budget_for(context)))
    return Model(url, name, key_for(url), number("timeout"), budget)
