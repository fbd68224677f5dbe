"""A question about a scene: its sort, what it is about, and its yes and no as plain statements."""

import re
from collections.abc import Collection, Sequence
from itertools import dropwhile

from attrs import frozen

from lowband.core.english import capital
from lowband.story import acts, lexicon
from lowband.story.lexicon import Word
from lowband.story.naming import Noun, noun_at, nouns_in
from lowband.story.retelling import second_person, spoken
from lowband.story.wordlists import core, grammar

__all__ = ["WHETHER", "Query", "is_question", "query", "seeking", "within"]

WHETHER = "whether"  # the sort that yes or no answers


@frozen
class Query:
    sort: str  # WHETHER, or one of lexicon/questions.toml
    words: Sequence[Word]
    asked: str  # for an answer to follow: "Where is the key?" or "Where the key is:"
    subject: Noun | None = None
    sought: Noun | None = None  # what is there, if the answer is yes
    yes: str = ""  # with `no`, a statement, where the words can be turned into one
    no: str = ""


def _swapped(text: str, table: str) -> str:
    for pattern, put in core("questions")[table].items():
        text = re.sub(pattern, put, text, flags=re.IGNORECASE)
    return text


def _words(line: str) -> list[Word]:
    words = lexicon.words_in(_swapped(line.replace("’", "'"), "spelt-out"))
    return list(dropwhile(lambda word: word.text in grammar("throat-clearing"), words))


def is_question(line: str) -> bool:
    """With or without its question mark. "Can I climb it?" is an attempt, put politely."""
    words = [word.text for word in _words(line)]
    opening, marked = " ".join(words[:3]), line.rstrip(' "”').endswith("?")
    if re.match(r"(what if|(how|what) about|why (do )?not)\b", opening):
        return False
    if re.match(r"(can|could|may|shall|should) (i|we)\b", opening):
        return not grammar("perceiving").isdisjoint(words[2:3])
    if marked:
        return not grammar("wh", "auxiliaries", "some").isdisjoint(words[:1])
    return bool(re.match(core("questions")["unmarked"], opening))


def _statements(subject: str, helper: str, rest: str) -> tuple[str, str]:
    yes, no = (second_person(f"{subject} {helper}{nay} {rest}".strip()) for nay in ("", " not"))
    return _swapped(yes, "affirmed"), _swapped(no, "denied")


def _whether(words: Sequence[Word], asked: str, known: Collection[str], direct: bool) -> Query:
    """`direct`: the helping verb comes first, as in "is he armed", and not "if he is armed"."""
    either = (at for at, word in enumerate(words) if word.text == "or" and at > 2)
    words = words[: next(either, None)]
    helps = [at for at, word in enumerate(words) if word.text in grammar("auxiliaries")]
    if direct and helps[:1] == [0]:
        subject = noun_at(words, 1, known, before_a_verb=True)
        helper, rest = words[0].text, words[subject.end :] if subject else ()
    else:
        subject = noun_at(words, 0, known, before_a_verb=True)
        rest = words[subject.end :] if subject else ()
        helper = rest[0].text if rest and rest[0].text in grammar("auxiliaries") else ""
        rest = rest[bool(helper) :]
    if not (subject and rest) or any(word.text in ("you", "your") for word in words):
        return Query(WHETHER, words, asked, subject)
    told, sought = spoken(rest), None
    if not helper or helper in ("has", "have") and rest[0].text in grammar("determiners"):
        verb = "have" if helper else acts.plain_form(rest[0])
        if verb == rest[0].text and not (subject.is_plural or subject.head.text == "i"):
            return Query(WHETHER, words, asked, subject)
        said = helper or rest[0].text
        told = f"{verb} {spoken(rest[not helper :])}".strip()
        helper = "does" if said.endswith("s") else "do" if said == verb else "did"
    if subject.head.text == "there":
        sought = noun_at(words, len(words) - len(rest), known)
    name = re.sub(
        r"^(The|An?|There|He|She|It|They)\b", lambda x: x[0].lower(), spoken(subject.words)
    )
    return Query(WHETHER, words, asked, subject, sought, *_statements(name, helper, told))


def _query(words: Sequence[Word], known: Collection[str], direct: bool) -> Query:
    text = spoken(words)
    retold = text if re.search(r"(?i)\byour?\b", text) else second_person(text)
    asked = f"{capital(retold)}{'?' if direct else ':'}"
    if words[0].text in grammar("some") and direct:  # "Any guards about?"
        there = "are" if (noun := noun_at(words, 0, known)) and noun.is_plural else "is"
        return _whether(_words(f"{there} there {text[0].lower()}{text[1:]}"), asked, known, True)
    if words[0].text in ("if", WHETHER):
        return _whether(words[1:], f"Whether {retold.partition(' ')[2]}:", known, False)
    if words[0].text not in grammar("wh"):
        return _whether(words, asked, known, True)
    meant = (word for word in words if word.text not in grammar("emphasis"))
    plain = " ".join("he" if word.is_name else word.text for word in meant)
    sort = next(name for name, cue in core("questions")["sorts"].items() if re.search(cue, plain))
    return Query(sort, words, asked, next(nouns_in(words, 1, known), None))


def query(line: str, known: Collection[str] = ()) -> Query | None:
    """A line that is a question. `known` is the stems of names in the scene."""
    words = _words(line.partition("?")[0].lstrip(acts.QUOTES))
    return _query(words, known, True) if words[1:] else None


def within(line: str, known: Collection[str] = ()) -> Query | None:
    """The question in "see if it is locked", "ask him who sent him" or 'ask him: "is it far?"'."""
    if (put := re.search(r"""(?:[:,] | ["“'])["“]?(\w.*)""", line)) and is_question(put[1] + "?"):
        return query(put[1], known)
    words = _words(line)
    for at, word in enumerate(words[1:], 1):
        # "The man who is a lamp" is no question, and "ask the man who he is" has to be one.
        describes = words[at - 1].is_noun and words[0].text not in grammar("asking")
        describes |= (words[at - 1].text, word.text) == ("look", "where")
        if word.text in ("if", WHETHER) or word.text in grammar("wh") and not describes:
            return _query(words[at:], known, False) if words[at + 1 :] else None
    return None


def seeking(words: Sequence[Word], sought: Noun, holder: Noun | None = None) -> Query:
    """To look for something is to ask whether it is there, or whether the `holder` has it."""
    ends = (at for at, word in enumerate(words) if at >= sought.end and word.text in ("and", "so"))
    words = words[sought.start : next(ends, None)]
    what = second_person(spoken(words))
    some = what if words[0].text in grammar("determiners", "pronouns") else f"any {what}"
    if sought.is_definite and not sought.is_pronoun:
        yes, no = f"you find {what}", f"there is no sign of {what}"
    elif holder:
        name = core("questions")["subjects"].get(holder.text, holder.the)
        yes, no = _statements(name, "do" if holder.is_plural else "does", f"have {some}")
    else:
        yes, no = _statements("there", "are" if sought.is_plural else "is", some)
    return Query(WHETHER, words, "", holder, sought, yes, no)
