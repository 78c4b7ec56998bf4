"""The names of the rule sets."""

from ponnuki._engine cimport rules as engine

from ponnuki.errors import InputError
from ponnuki.wording import quote

# In the order of the enum Rules: the usual name, other spellings, and KataGo's ko and suicide.
cdef dict SPELLINGS = {
    "contest": "",
    "japanese": (
        "japan jp jpn korean korea kr 日本 日本规则 "
        "stonescoring ancientarea ancientterritory simple0"
    ),
    "chinese": "china cn chn chineseogs chinesekgs 中国 中国规则 positional0",
    "tromp-taylor": "tromptaylor tt goe ing positional1",
    "aga": "american agaarea agaterritory agabutton bga french situational0",
    "new-zealand": "newzealand nz situational1",
}
RULES = tuple(SPELLINGS)
cdef dict NUMBERS = {
    spelling: number
    for number, name in enumerate(RULES)
    for spelling in [name, *SPELLINGS[name].split()]
}


def usual_name(str text not None):
    """The name in RULES that a text spells, in any case and with any punctuation, or None."""
    cdef str letters = "".join(filter(str.isalnum, text.lower())).removesuffix("rules")
    if is_long_form(letters):
        letters = letters[2:].partition("score")[0] + letters.partition("sui")[2][:1]
    return RULES[NUMBERS[letters]] if letters in NUMBERS else None


def known_name(str text not None):
    """The same, or an error."""
    if name := usual_name(text):
        return name
    fault = f"unknown rules {quote(text)}"
    if is_long_form(text.strip().lower()):
        fault = f"cannot play {quote(text, 48)}, as no rule set here has that ko with that suicide"
    raise InputError(f"{fault}: choose from {', '.join(RULES)}")


cdef bint is_long_form(str letters) except -1:
    """KataGo's, as in koSIMPLEscoreAREAtaxNONEsui0."""
    return letters.startswith("ko") and "sui" in letters


def allows_suicide(name):
    """Do these rules allow the suicide of two or more stones?"""
    return engine.allows_suicide(read_rules(name), 2)


cdef Rules read_rules(object name) except *:
    if not isinstance(name, str):
        raise TypeError(f"rules are named by a string, not {type(name).__name__}")
    number = NUMBERS.get(name)
    return NUMBERS[known_name(str.__str__(name))] if number is None else number


cdef str name_of(Rules rules):
    return RULES[rules]
