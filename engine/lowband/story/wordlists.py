"""Word lists and the words of rules, which a pack keeps in its `lexicon` and `rules` folders."""

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import product
from typing import Any

from lowband.core.records import T, converter

__all__ = [
    "content_tags",
    "core",
    "either",
    "grammar",
    "irregular",
    "read_as",
    "read_content",
    "read_lexicon",
    "vocabulary",
    "with_pairs",
]


def read_content(package: str, path: str) -> dict[str, Any]:
    """A TOML file in a Python package, for content that is looked up and never drawn."""
    import tomllib  # A one-shot draw with no hint looks nothing up.
    from importlib.resources import files

    return tomllib.loads(files(package).joinpath(path).read_text(encoding="utf-8"))


def read_as(cls: type[T], package: str, path: str) -> T:
    """The same as attrs classes, with their tuples and enums. A key that they lack is an error."""
    return converter().structure(read_content(package, path), cls)


def with_pairs(words: Mapping[str, str], pairs: Sequence[tuple[str, str, str]]) -> dict[str, str]:
    """A lexicon that also has a phrase for each verb and thing of each (stat, verbs, things)."""

    def entry(stat: str) -> str:
        verbs, _, rest = words[stat].partition(";")
        phrases = (
            f"{verb}-{thing}"
            for name, doing, things in pairs
            if name == stat
            for verb, thing in product(doing.split(), things.split())
        )
        return f"{verbs} {' '.join(phrases)}; {rest}"

    return {stat: entry(stat) for stat in words}


def read_lexicon(package: str, path: str) -> dict[str, str]:
    """A game's `lexicon`, from a TOML file of `[words]` and `[[pairs]]` in a Python package."""
    found = read_content(package, path)
    pairs = [(each["key"], each["verbs"], each["things"]) for each in found.get("pairs", ())]
    return with_pairs(found["words"], pairs) if pairs else dict(found["words"])


@cache
def core(name: str) -> dict[str, Any]:
    """One of the `core` pack's lists, which serve every game."""
    return read_content("lowband_oracles", f"core/lexicon/{name}.toml")


def vocabulary() -> Mapping[str, str]:
    """What each @theme stands for."""
    themes: dict[str, str] = core("vocabulary")["words"]
    return themes


@cache
def grammar(*names: str) -> frozenset[str]:
    return frozenset(word for name in names for word in core("grammar")["words"][name].split())


def either(*names: str) -> str:
    """A pattern for any word of these lists."""
    return f"(?:{'|'.join(sorted(grammar(*names))).replace('-', ' ')})"


def content_tags() -> list[str]:
    offered: str = core("tags")["offered"]
    return offered.split()


@cache
def irregular() -> Mapping[str, str]:
    """Some people play in the past tense."""
    sets = (forms.split("/") for forms in grammar("irregular"))
    return {form: plain for plain, *forms in sets for form in forms}
