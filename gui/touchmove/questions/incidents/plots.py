"""Every kind of incident."""

from touchmove.questions.incidents import endings, illegal_moves, touches

TOPICS = (*touches.TOPICS, *illegal_moves.TOPICS, *endings.TOPICS)
_WORDS = {
    "castling": ("castles-", "takes-king", "releases-the-king", "uses-two"),
    "set-up": ("set-up", "colours"),
    "clock": ("flag", "moves-just", "mates-before"),
}
_BY_FILE = {"touch": touches.TOPICS, "illegal": illegal_moves.TOPICS, "draws": endings.TOPICS}
# The subject of each topic, by its name.
SUBJECTS = {topic.name: subject for subject, topics in _BY_FILE.items() for topic in topics} | {
    topic.name: subject
    for subject, starts in _WORDS.items()
    for topic in TOPICS
    if topic.name.startswith(starts)
}
# Of every sixty incidents.
SHARES = {
    "castling": 18,
    "touch": 10,
    "illegal": 10,
    "clock": 4,
    "draws": 8,
    "conduct": 9,
    "set-up": 1,
}
