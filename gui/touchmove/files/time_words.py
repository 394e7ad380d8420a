"""The words and signs with which people write times, each reduced to one symbol."""

import re

from touchmove.files.characters import folded

# Without capitals or accents. The empty symbol is for words that say nothing more.
_WORDS = {
    "h": "h hr hrs hour hours std gio tieng س ساعه ساعات",
    "m": "m mn min mins minute minutes minuten minutos p ph phut د دق دقيقه دقايق",
    "s": "s sec secs sek seg second seconds secondes giay ث ثا ثانيه ثوان ثواني",
    "n": "move moves mv coups nuoc نقله نقلات حركه حركات",
    # An increment, a delay, and "each move", which may be either.
    "i": "i inc incr increment bonus added addition additional extra fischer cong them tich luy "
    "زياده بزياده اضافه باضافه اضافيه مضافه تضاف",
    "d": "d delay bronstein tre hoan تاخير بتاخير مهله",
    "e": "per each every moi لكل كل",
    "+": "plus زايد",
    ",": "then followed roi ثم",
    "g": "g sd game",
    "2 h": "ساعتان ساعتين",
    "2 m": "دقيقتان دقيقتين",
    "2 s": "ثانيتان ثانيتين",
    "": "a an and by first for in next of simple the time us with blitz bullet classical rapid "
    "standard cho dau di tien trong va voi و في مع ل لاول اول الاولي عن",
}
_SYMBOLS = {word: symbol for symbol, words in _WORDS.items() for word in words.split()}
_PHRASES = {
    "''|[′’‘´]{2}|[\"“”]": " s ",
    "['′’‘´]": " m ",
    r"\|": "+",
    # These say only what holds anyway.
    r"(?:starting )?from (?:move (?:1|one)|the first move)\b": " ",
    r"(?:tinh |ke |bat dau )?tu nuoc (?:di )?(?:dau(?: tien)?|(?:thu )?1)\b": " ",
    "(?:بدءا |ابتداء )?من النقله الاولي|لكل لاعب|(?:لبقيه|لباقي|لنهايه) المباراه": " ",
    r"(?:rest|remainder|end) of (?:the )?game|\brest\b|(?:all )?(?:the )?remaining moves": " ",
    "sudden death|(?:per|each|for each) (?:player|side)|moi (?:ben|nguoi|dau thu)": " ",
    "(?:phan |thoi gian )?con lai(?: cua van(?: dau| co)?)?|het van|ca van|/ ?van": " ",
    r"sau do|tiep theo": ",",
    r"(?:/ ?|\ba )(?=move\b|nuoc|نقله)|sau moi": " per ",
    r"\beach$": "",
    r"half an hour|(?<![\d ])\b1/2 ?h(?:ou)?r?\b|نصف ساعه|nua (?:gio|tieng)": "30m",
    "ربع ساعه": "15m",
    r"^ساعه(?: واحده)?|^(?:an|one) hour": "1h",
    "^دقيقه(?: واحده)?": "1m",
    "ثانيه واحده": "1s",
    r"(?:(?<=h )|(?<=ساعه )|(?<=ساعتان )|(?<=gio )|(?<=tieng ))(?:و ?نصف|ruoi)": "30m",
    # In Vietnamese, g is the hour before the minutes, and the second after them.
    r"(?<=[+p])( ?\d+) ?g\b": r"\1s",
    r"^(\d)g": r"\1h",
    r"^(\d+),(?=\d\d? ?(?:[hms]|gio|tieng|p)|5 ?\+)": r"\1.",
    r"[;()&]": " ",
    r"\.(?!\d)|(?<=[a-z]):": " ",
}
_FRACTIONS = {"¼": ".25", "½": ".5", "¾": ".75"}
_TOKEN = re.compile(r"\d+(?::\d+)*(?:\.\d+)?|[^\W\d]+|\S")


def in_symbols(text: str, plainer: dict[str, str]) -> str:
    """Such as "90 m + 30 s e" for "90 min + 30 sec per move". An unknown word becomes "?".

    Then each pattern of `plainer` is replaced in turn.
    """
    # Folding would turn 1½ into 11/2.
    text = re.sub(r"(\d*) ?([¼½¾])", lambda f: f"{f[1] or 0}{_FRACTIONS[f[2]]}", text)
    text = " ".join(folded(text).split())
    for phrase, symbols in _PHRASES.items():
        text = re.sub(phrase, symbols, text)
    tokens = (_SYMBOLS.get(t, "?") if t.isalpha() else t for t in _TOKEN.findall(text))
    text = " ".join(filter(None, tokens)).replace("e n", "e")
    for form, symbols in plainer.items():
        text = re.sub(form, symbols, text)
    return text
