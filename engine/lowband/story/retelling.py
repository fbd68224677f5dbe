"""A player's own words, as they are told back."""

import re
from collections.abc import Sequence

from lowband.story import acts, lexicon
from lowband.story.acts import QUOTES
from lowband.story.lexicon import Word
from lowband.story.wordlists import core, either, grammar

__all__ = ["deed", "main_clause_first", "second_person", "spoken", "step_and_hope"]

# What is quoted or in capitals was said or written, and stays as it is.
_VERBATIM = r"""("[^"]*"|“[^”]*”|(?<!\w)'[^"]+?'(?!\w)|\b[A-Z']+(?: [A-Z']+)+\b)"""


def spoken(words: Sequence[Word]) -> str:
    return "".join(word.typed for word in words).replace("’", "'").strip(' ,.;:?!"”“')


def second_person(text: str) -> str:
    swaps = core("grammar")["second-person"]

    def swapped(found: re.Match[str]) -> str:
        told: str = swaps[found[0].lower()]
        return told.capitalize() if re.search(r"[.!?] $", found.string[: found.start()]) else told

    pronouns = rf"(?i)\b(?:{'|'.join(swaps)})\b(?!-)"
    parts = re.split(_VERBATIM, text.replace("’", "'"))
    return "".join(x if n % 2 else re.sub(pronouns, swapped, x) for n, x in enumerate(parts))


def main_clause_first(line: str) -> str:
    """ "While he looks away, I run" as "I run while he looks away"."""
    found = re.fullmatch(
        rf"(?is)({either('openers')})( [^,]+?)(?:, *| (?=(?:I|we) ))(.+?)[.!]?", line.strip()
    )
    is_a_role = re.match(r"(?i)as (an?|the|his|her|their)( [\w'-]+){1,3},", line.strip())
    if is_a_role and not any(map(acts.is_verb, lexicon.words_in(is_a_role[0])[3:])):
        return line
    if not found or line.rstrip().endswith("?") or not acts.verbs_in(acts.words_of(found[3])):
        return line
    return f"{found[3]} {found[1].lower()}{found[2]}"


def _with_speech_quoted(verb: str, rest: str) -> str:
    """What follows a colon is said or written, and so is what a speaker says of "you"."""
    if re.search(r'["“]', rest):
        return rest
    if verb in grammar("speech") and re.search(r"(?i)\byour?\b", rest) and ":" not in rest:
        whom = rf" (?:{either('object-pronouns')}|it|the \w+|[A-Z]\w+)" if verb == "tell" else ""
        return re.sub(rf"^({whom})(?: that|,)? (.+)$", r'\1 "\2"', rest)
    return re.sub(r": (.+)$", r': "\1"', rest)


def _in_the_present(rest: str) -> str:
    """The verbs that go on from one that was not: "grabbed the rope and swung"."""

    def plain(found: re.Match[str]) -> str:
        return f"{found[1]} {acts.plain_form(lexicon.words_in(found[2])[0])}"

    return re.sub(r"\b(and|then) ([a-z]+)\b", plain, rest)


def _main_part(line: str) -> str:
    """Without what only leads up to it, as in "don't wake her, just tow the pod"."""
    lead = re.match(
        r"(?i)[^\"“]+?[,.!;] +(?:so |and )?(just|let'?s|instead,?|(?:I|we)(?= \w))\b", line
    )
    opening = acts.words_of(line[: lead.start(1)]) if lead else []
    if not lead or opening and acts.is_verb(opening[0]) and lead[1].lower() in ("i", "we"):
        return line
    return line[lead.start(1) :] if acts.verbs_in(acts.words_of(line[lead.start(1) :])) else line


def _with_remarks_apart(verb: str, rest: str) -> str:
    """A reason that follows a comma goes in brackets."""
    remark = rf", ({either('remarks')} .*)$"
    return rest if verb in grammar("uttering") else re.sub(remark, r" (\1)", rest)


def deed(line: str) -> str:
    """The line as it follows "You": "I hid my bag" as "hide your bag"."""
    line = _main_part(line.replace("’", "'"))
    words = acts.words_of(line)
    start = re.search(rf"\b{words[0].text}\b", line, re.IGNORECASE) if words else None
    if not start or line.startswith(tuple(QUOTES)):
        return f"say {line.rstrip('.')}"
    if words[1:] and words[1].text in ("i", "is", "are") and not acts.is_verb(words[0]):
        return f'say "{line.rstrip(".")}"'
    if refused := re.match(r"(?i)(?:don't|do not|never) (.+)", line[start.start() :]):
        return f"take care not to {second_person(refused[1].rstrip('.!'))}"
    verb, rest = acts.plain_form(words[0]), line[start.end() :].rstrip(".!? ")
    if verb != words[0].text:
        rest = _in_the_present(rest)
    is_subject = start[0].istitle() and re.match(r" \w+[^s\W]s\b", rest)
    if verb == "be":
        verb = "make a point of being"
    elif verb in grammar("anybody"):
        verb = f"see to it that {verb}"
    elif verb in grammar("articles") or is_subject and not acts.is_verb(words[0]):
        verb = f"see to it that {start[0] if is_subject and verb != 'the' else verb}"
    elif verb in grammar("manners"):
        verb = f"go for {verb}"  # "Full reverse."
    for own, oneself in (("me", "myself"), ("us", "ourselves")):
        if verb not in grammar("speech"):
            rest = re.sub(rf"(^|\band \w+) {own}\b(?: both| all)?", rf"\1 {oneself}", rest)
    rest = _with_remarks_apart(verb, rest)
    manner = re.search(r"\w+ly $", line[: start.start()].lower())
    return second_person(f"{manner[0] if manner else ''}{verb}{_with_speech_quoted(verb, rest)}")


def step_and_hope(deed: str) -> dict[str, str]:
    """The halves of "oil the floor so that they slip", if it has them."""
    subjects = "|".join(grammar("pronouns", "determiners") - {"that"} | {"your"})
    found = re.fullmatch(rf"([^\"“]+?),? so (?:that )?((?:{subjects}|[A-Z]\w+)\b[^\"“]+)", deed)
    is_one = found and not re.search(r"\bthen\b|[,;.]", found[2])
    return {"step": found[1], "hope": found[2]} if found and is_one else {}
