"""Guessing an encoding: decode a sample in each, and take the least surprising text.

Surprise is counted in bits. A character from a block of 4,096 common ones costs 12, a rare one
more, and so does a pair that no language writes, such as a Cyrillic letter after a Latin one.
"""

import re
import unicodedata
from functools import cache

# In the order that breaks ties.
_CANDIDATES = ("utf-8", "cp1252", "cp949", "gb18030", "cp932", "cp950", "cp1251", "iso8859-1")
# Each national standard, and its block of common Chinese characters.
_COMMON_HAN = {
    "gb18030": ("gb2312", 0xB0A1, 0xD7F9),
    "cp932": ("shift_jis", 0x889F, 0x9872),
    "cp950": ("big5", 0xA440, 0xC67E),
}
# Surnames, parts of given names, and words of Go.
_FREQUENT = frozenset(
    "王李张張刘劉陈陳杨楊黄黃赵趙吴吳周徐孙孫马馬朱胡郭何林高罗羅郑鄭谢謝唐韩韓曹许許金朴崔"
    "山田藤井本村中小大木川野原明文子一"
    "段级級黑黒白胜勝负負盘盤目棋碁围圍囲局手第届赛賽杯战戰戦国國人年月日的是不了"
    "김이박최정강조윤장임한오서신권황안송류홍전고문유민영진현준수훈호성원지재동승상철우석희"
    "단급흑백승패불계집국기전회배제바둑다는의에을"
)
_ODD_PAIR = re.compile(
    r"(?<=[A-Za-z])[\u2e80-\ufffc]|[\u2e80-\ufffc](?=[A-Za-z])"
    r"|[a-z\xdf-\xff][\xc0-\xde]|[\u0430-\u045f][\u0400-\u042f]"
    r"|[\x80-\u024f](?=[\x80-\u024f])"
)
_ODD_PAIR_BITS = 5
# Twice as odd.
_MIXED_WORD = re.compile(r"[A-Za-z][\u0400-\u04ff]|[\u0400-\u04ff][A-Za-z]")
_RARE = 21
# What a CA is trusted by: so much, and so much more for each byte over 127.
_DECLARED_BITS, _DECLARED_BITS_PER_BYTE = 12, 2
_ASCII = bytes(range(128))


def likeliest_codec(sample: bytes, declared: str | None) -> str:
    """The codec of a text, of which `sample` holds the parts that are not ASCII."""
    high_bytes = len(sample.translate(None, _ASCII))
    if not high_bytes:
        return declared or "utf-8"
    if declared and declared not in _CANDIDATES and _fits(sample, declared):
        return "utf-8" if _is_converted(sample) else declared
    bits = {codec: _surprise(sample, codec) for codec in _CANDIDATES}
    if _fits(sample, "utf-8"):
        bits["utf-8"] -= _DECLARED_BITS
    elif not sample.decode("utf-8", "ignore").encode().translate(None, _ASCII):
        del bits["utf-8"]
    if declared in bits and _fits(sample, declared):
        bits[declared] -= _DECLARED_BITS + _DECLARED_BITS_PER_BYTE * high_bytes
    return min(bits, key=bits.__getitem__)


def _fits(sample: bytes, codec: str) -> bool:
    try:
        sample.decode(codec)
    except UnicodeError:
        return False
    return True


def _is_converted(sample: bytes) -> bool:
    """Files are often converted to UTF-8 with their CA left as it was."""
    return _fits(sample, "utf-8") and all(
        _bits(character, "utf-8") < _RARE for character in sample.decode()
    )


def _surprise(sample: bytes, codec: str) -> float:
    text = sample.decode(codec, "replace")
    odd_pairs = len(_ODD_PAIR.findall(text)) + 2 * len(_MIXED_WORD.findall(text))
    return sum(map(_table(codec).__getitem__, text)) + _ODD_PAIR_BITS * odd_pairs


class _Table(dict[str, float]):
    """The bits of each character, worked out when it is first met."""

    def __init__(self, codec: str) -> None:
        self.codec = codec

    def __missing__(self, character: str) -> float:
        bits = _bits(character, self.codec)
        if character <= "\uffff":  # which bounds the table
            self[character] = bits
        return bits


_table = cache(_Table)


def _bits(character: str, codec: str) -> float:
    if character.isascii():  # it counts, since another codec may take it for half a character
        return 4.5 if character.isalpha() else 9 if character in "@[\\^_`{|}~" else 1
    if character == "\ufffd":  # servers cut UTF-8 by the byte
        return 14 if codec == "utf-8" else 30
    if "\u4e00" <= character <= "\u9fff":
        return _han_bits(character, codec)
    if "\uac00" <= character <= "\ud7a3":
        return _hangul_bits(character)
    if "\u3041" <= character <= "\u30fc":  # kana
        return 8 if codec in ("cp932", "utf-8") else 16
    if "\uff61" <= character <= "\uff9f":  # half-width kana, of one byte each
        return 10
    if "\u3000" <= character <= "\u301f" or "\uff01" <= character <= "\uff5e":  # punctuation
        return 11
    if character < "\u0500" and codec not in (*_COMMON_HAN, "cp949"):
        return _alphabet_bits(character)
    return 13 if "\u2010" <= character <= "\u2026" else _RARE  # dashes and quotation marks


def _alphabet_bits(character: str) -> float:
    if "\u0410" <= character <= "\u044f":  # Russian
        return 4.5 if character.islower() else 6.5
    if unicodedata.category(character) == "Cc":
        return _RARE
    if character.isalpha() and "\xc0" <= character <= "\u017f":
        return 6 if character.islower() else 8
    return 12


def _han_bits(character: str, codec: str) -> float:
    common_in = [
        name
        for name, (standard, first, last) in _COMMON_HAN.items()
        if first <= int.from_bytes(character.encode(standard, "ignore"), "big") <= last
    ]
    if codec in common_in or (common_in and codec == "utf-8"):
        return 8 if character in _FREQUENT else 12
    if common_in:
        return 12 if character in _FREQUENT else 16
    return 17 if codec != "cp949" and character.encode("gb2312", "ignore") else _RARE


def _hangul_bits(character: str) -> float:
    if character in _FREQUENT:
        return 7
    if len(character.encode("euc_kr")) > 2:  # not among the standard's 2,350 syllables
        return _RARE
    # Most syllables in use have no doubled consonant, no rare vowel and a simple ending.
    initial, vowel, *final = list(unicodedata.normalize("NFD", character))
    is_simple = initial not in "ᄁᄄᄈᄊᄍ" and vowel not in "ᅤᅨᅫᅰ" and "".join(final) in "ᆨᆫᆯᆷᆸᆼ"
    return 11 if is_simple else 15
