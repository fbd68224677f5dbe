"""A typed line as dice, numbers, signs and words."""

import re
from itertools import takewhile

from lowband.core.dice.die import MAX_DICE, named, number
from lowband.core.dice.expressions import Group, Pool, counts
from lowband.core.dice.modifiers import NUMBERS, clash
from lowband.core.dice.tokens import NOTES, PROSE, SPELT, Tokens
from lowband.core.errors import Refusal

__all__ = ["Scanner"]

_LETTER = r"[^\s\d+\-*×/()\[\]{},;#<>=≥≤^%|&]"
_DICE = (
    r"(?:([0-9]+)(?: (?=d [0-9]))?)?d((?<=[0-9] d) [0-9]+|[0-9]+|%|f(?:ate|udge)?(?![a-ce-jl-z]))"
)
_SIGNS = r"\[\[|\]\]|//|[<>=]=|[-+*×/(){},;|&<>=≥≤]"
_ADDED = rf"[a-z]+ (?:d?[0-9]|(?:{'|'.join(NUMBERS)})\b)"
# Outside a phrase such as "for the double doors", these would change the roll.
_UNREAD = {
    **dict.fromkeys(("half", "halve", "halved"), "/2"),
    **dict.fromkeys(("double", "doubled"), "*2"),
    **dict.fromkeys(("triple", "tripled"), "*3"),
    **dict.fromkeys(
        ("explode", "explodes", "exploding", "compounding", "aces"), "! right after the dice"
    ),
    **dict.fromkeys(("x", "times", "divided", "multiplied", "squared"), "/ or * and a number"),
    **dict.fromkeys(("highest", "lowest"), "kh1 or kl1 after the dice"),
    **dict.fromkeys(("ea", "eadv"), "3d20kh1"),
    **dict.fromkeys(("middle", "median"), "dh1dl1 after the dice"),
    "open-ended": "!! right after the dice",
    "gwf": "ro<3 right after the dice",
}
# So would these, alone after several dice.
_LAST_WORDS = {"drop": "dl1", "keep": "kh1", "unique": "each die as a roll of its own"}
_FUNCTIONS = {
    "repeat": "Put the count first, as in 6x4d6kh3.",
    **dict.fromkeys(("avg", "average", "mean"), "Add the dice in brackets, and divide."),
    **dict.fromkeys(("sqrt", "pow", "log", "exp"), "Try max, min, floor, ceil, round or abs."),
}


class Scanner(Tokens):
    def __init__(self, text: str, *, prompt: bool) -> None:
        """At a `prompt` an x may be Foundry's or a repeat. In a table's 1d10x10 it multiplies."""
        super().__init__(text)
        self.prompt = prompt
        while self.plain[self.at :].strip():
            self.at = len(self.plain) - len(self.plain[self.at :].lstrip())
            self.spaced = self.plain[self.at - 1 : self.at].isspace() or not self.at
            self._next()

    def _next(self) -> None:
        letter = self.plain[self.at]
        if letter not in "0123456789+-*/)" and (self._note() or self._phrase() or self._modifier()):
            return
        if found := self._match(_DICE):
            self._dice(found)
        elif found := self._match("[0-9]+"):
            self._number(found)
        elif found := self._match(_SIGNS):
            if found[0] == "×":
                self._check_times()
            kind = "word" if found[0] == "&" else SPELT.get(found[0], found[0])
            self._add(kind, found, Group() if kind in ")}" else found[0])
        elif found := self._match(rf"w/(?= )|{_LETTER}+(?:[-/](?!d[0-9%]){_LETTER}+)*"):
            self._word(found)
        else:
            raise self.stray(self.at)

    def _dice(self, found: re.Match[str]) -> None:
        count, sides = int(found[1] or 1), found[2].strip()
        if not 1 <= count <= MAX_DICE:
            raise Refusal(f"One roll takes from 1 to {MAX_DICE:,} dice.")
        if sides in ("44", "88"):
            digit = f"d{sides[0]}"
            self.readings.append(f"d{sides} is one die; for two digits, roll {digit}*10+{digit}.")
        self._add("dice", found, Pool(count, named("f" if sides[0] == "f" else sides)))

    def _number(self, found: re.Match[str]) -> None:
        if self.plain[found.end() :].lstrip()[:1] in "-*/)":  # The end of the line counts too.
            self._add("number", found, number(found[0]))
            return
        if self.plain[found.end() : found.end() + 1] == "." and self._match(r"[0-9]+\.[0-9]"):
            raise Refusal("Dice take whole numbers. For *1.5 write *3/2, and for *0.5 write /2.")
        if self._attached() and self._match(r"[0-9]+\+(?! *[0-9d(])") and self._successes():
            return
        if self.prompt and (times := self._match(r"[0-9]+ (?:times|rolls|sets)(?: of)?\b")):
            self._add("repeat", times, int(found[0]))
        elif (
            self.prompt
            and self._last() in ("", ",")
            and (times := self._match(r"[0-9]+(?: ?x ?|# ?)(?=[0-9]*d[0-9%f]|[({]|m(?:ax|in)\()"))
        ):
            if times[0].endswith(" x ") and self.plain[times.end()] == "(":
                n = found[0]
                raise clash(times[0], f"it multiplies ({n}*)", f"it repeats the roll ({n}x)")
            if "x" in times[0]:
                self.readings.append(
                    f"{found[0]}x repeats the roll; {found[0]}* would multiply it."
                )
            self._add("repeat", times, int(found[0]))
        else:
            self._add("number", found, number(found[0]))

    def _note(self) -> bool:
        """A note that is marked as one, and so may hold anything."""
        if self.plain[self.at] not in '#["(!':
            return False
        bang = r"|(?<= )! *[^\W\d].*" if self.spaced else ""
        found = self._match(rf'#.*|\[[^\[\]]*\]|"[^"]*"{bang}')
        if (
            found
            and found[0][0] in '["'
            and re.fullmatch(r"[-+*/ \d]*(d\d[-+*/ d\d]*)?", found[0][1:-1])
        ):
            raise self.stray(self.at)
        if found and (unrolled := re.search(r"\b\d*d\d+|[-+*] ?\d+", found[0])):
            self.readings.append(f"{unrolled[0]} is in the note, so it is not part of the roll.")
        if found and found[0][0] == "!" and self._attached():
            self.readings.append(
                "The ! starts a note; right after the dice, it would explode them."
            )
        if found:
            self._add("label", found)
        return bool(found)

    def _phrase(self) -> bool:
        """Words that are part of the notation."""
        if not self.plain[self.at].isalpha():
            return False
        before = self.tokens[-1].value if self.tokens else ""
        if found := self._match(r"(max|min|floor|ceil|round|abs) ?\("):
            self._add("(", found, found[1])
        elif before not in PROSE and (
            found := self._match(
                r"(?:w(?:ith|/) ?|at )?(adv|dis(?:adv)?)"
                r"(?:antaged?|(?<=v)[aent]{2,5}i?ge?)?\b(?![-'][a-z])\.?"
            )
        ):
            self._add("edge", found, "kh" if found[1] == "adv" else "kl")
        elif found := self._match(
            r"(?=vs|versus|against|under|over|dc|ac|tn|target|diff)"
            r"(?:(?:vs\.?|versus|against|under|over) ?)?"
            r"(dc|ac|tn|target(?: number)?|diff(?:iculty)?|)"
            r"[ :=]*([0-9]+)(?![0-9d]| *[-+*/] *[0-9(d])"
        ):
            self._add("target", found, (found[1], number(found[2])))
        elif found := self._match(r"(?:vs|v(?=\.? )|versus|against)(?![a-z])\.?(?=.*[0-9%])"):
            self._add("vs", found)
        elif self.prompt and before not in PROSE and (found := self._match(r"(twice|thrice)\b")):
            self._add("repeat", found, 2 if found[0] == "twice" else 3)
        elif found := self._match(
            r"(times|multiplied by|divided by|x)(?= ?(?:[0-9(]|d[0-9%f])|(?<= x) -)"
        ):
            self._check_times()
            self._add("/" if found[0][0] == "d" else "*", found)
        return bool(found)

    def _check_times(self) -> None:
        """An x before a number multiplies, unless it may as well repeat or explode."""
        times = self._match(r"[x×]( ?)([0-9]+)(?![0-9d])")
        if not self.prompt or not times or not self.tokens:
            return
        n, dice, is_x = int(times[2]), self._attached(), times[0][0] == "x"
        multiplies, repeats = f"it multiplies (*{n})", f"it repeats the roll ({n}x before the dice)"
        sums = [token.kind for token in self.tokens if token.kind not in NOTES]
        if sums[-2:] in (["+", "number"], ["-", "number"]) and "dice" in sums:
            raise clash(times[0], f"it multiplies (the sum in brackets, then *{n})", repeats)
        if is_x and isinstance(dice, Pool) and not self.spaced and not times[1]:
            if dice.die.low <= n <= dice.die.high:
                raise clash(times[0], multiplies, f"a {n} explodes, as in Foundry (!{n})")
        elif n < 10 and (dice and dice.tally.keeps or is_x and self.spaced and not times[1]):
            raise clash(times[0], multiplies, repeats)
        elif is_x and self.spaced:
            self.readings.append(f"x {n} multiplies by {n}; {n}x before the dice would repeat.")

    def _check_rule(self, word: str, rest: str, before: list[str]) -> None:
        """Refuses a word that is a note anywhere else, but reads as a rule just here."""
        if word in _FUNCTIONS and rest[:1] == "(":
            raise Refusal(f"There is no {word}(). {_FUNCTIONS[word]}")
        if any(earlier in PROSE for earlier in before):
            return
        dice, rule = self._attached(), ""
        if word in ("successes", "hits") and isinstance(dice, Pool) and dice.number > 1:
            is_count = word == "successes" or before[:1] == ["count"]
            rule = "the least face that counts, as in 6d6>=5" * (is_count and not counts(dice))
        elif isinstance(dice, Pool) and dice.number > 1 and not before and not rest.strip():
            rule = _LAST_WORDS.get(word, "")
        if (word, rest[:9]) == ("elven", " accuracy"):
            rule = "3d20kh1"
        if rule and not re.match(r" (?:on|at) |.*[0-9]", rest):
            raise clash(word, f"a rule (write {rule})", "a note (put # before it)")

    def _word(self, found: re.Match[str]) -> None:
        word = found[0].rstrip(".!?:")
        run = [t.value for t in takewhile(lambda t: t.kind == "word", reversed(self.tokens))]
        prose = any(earlier in PROSE for earlier in run)
        glued = not self.spaced and self.plain[self.at - 1].isalnum()
        digit = re.match(r"\d|=", self.plain[found.end() :]) and found[0][-1] != ":"
        numeral = any(letter.isnumeric() and not letter.isalpha() for letter in word)
        if digit or numeral or (glued and found[0] not in ".?:"):
            raise self.stray(self.at)
        if word in _UNREAD and not prose:
            raise clash(word, f"a rule (write {_UNREAD[word]})", "a note (put # before it)")
        self._check_rule(word, self.plain[found.end() :], run)
        if word in NUMBERS and self._last() in ("", "+", "-", "*", "/") and not run:
            self._add("number", found, NUMBERS.index(word))
        elif word in NUMBERS and self.prompt and (times := self._match(r"[a-z]+ times\b")):
            self._add("repeat", times, NUMBERS.index(word))
        elif word in ("plus", "minus") or (word in SPELT and self._match(_ADDED)):
            self._add(SPELT[word], found)
        else:
            self._add("word", found, word)
