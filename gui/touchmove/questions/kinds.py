"""Every topic of every kind of question, and the habits that they train."""

from collections.abc import Collection
from functools import cache

from touchmove.i18n import tr
from touchmove.questions import castling, catch, law, move, repetition, score, touch
from touchmove.questions.incidents import plots
from touchmove.questions.incidents.incident import IncidentQuestion
from touchmove.questions.positions import Motif
from touchmove.questions.question import Question, Topic
from touchmove.questions.repetition import RepetitionQuestion
from touchmove.wording.review import Habit

# Whole kinds of question, and single topics by name.
Wanted = Collection[type[Question] | str]
_Kinds = list[type[Question]]

FOR_PLAYERS: _Kinds = [castling.CastlingQuestion, touch.TouchQuestion, move.MoveQuestion]
FOR_PLAYERS += [score.ScoreQuestion, catch.CatchQuestion, RepetitionQuestion]
FOR_ARBITERS: _Kinds = [IncidentQuestion, law.LawQuestion]

_CASTLE = "castle-short", "castle-long"
_DRILLS: dict[str, Wanted] = {
    "everything": FOR_PLAYERS,
    "may-castle": (castling.CastlingQuestion,),
    "must-move": (touch.TouchQuestion,),
    "by-hand": (move.MoveQuestion,),
    Habit.KING_FIRST: (*_CASTLE, "castle-chess960", "king-then-rook", "rook-then-king"),
    Habit.KING_ON_ROOK: _CASTLE,
    Habit.TOUCH: (touch.TouchQuestion,),
    Habit.PEEK: ("find-the-capture", "answer-the-check"),
    Habit.PREMOVE: ("wait-for-your-turn", "wait-to-capture"),
    Habit.LEGAL: (castling.CastlingQuestion, "answer-the-check", "en-passant", "promotion"),
    Habit.CLOCK: ("plain-move", "capture", "en-passant", "promotion"),
    Habit.CLAIMS: (catch.CatchQuestion, RepetitionQuestion),
    Habit.SCORE: (score.ScoreQuestion,),
}


def kind_name(kind: type[Question]) -> str:
    """For a kind that the user can choose."""
    return {
        castling.CastlingQuestion: tr("May this side castle?"),
        touch.TouchQuestion: tr("What must you move?"),
        score.ScoreQuestion: tr("Write the move"),
        IncidentQuestion: tr("Be the arbiter"),
        law.LawQuestion: tr("Questions with no board"),
    }[kind]


@cache
def _players_topics() -> list[Topic]:
    drills = [*castling.TOPICS, *touch.TOPICS, *move.TOPICS, *score.TOPICS, *repetition.TOPICS]
    return [*drills, *catch.topics()]


@cache
def all_topics() -> list[Topic]:
    """Their files are read only now. The order decides which questions a seed gives."""
    return [*_players_topics(), *plots.topics(), *law.topics()]


def topics_in(
    wanted: Wanted, *, areas: Collection[str] = (), chess960: bool = False
) -> list[Topic]:
    """With no `areas`, from every area. The arbiters' topics are wanted by their kinds."""
    return [
        topic
        for topic in (all_topics() if {*FOR_ARBITERS} & {*wanted} else _players_topics())
        if (topic.kind in wanted or topic.name in wanted)
        and (topic.area in areas or not areas)
        and (chess960 or topic.motif is not Motif.CHESS960)
    ]


def topics_for(drill: str, *, chess960: bool = False) -> list[Topic]:
    """The drill is on a habit, or is one of those that mix them."""
    return topics_in(_DRILLS[drill], chess960=chess960)


def habit_of(name: str) -> Habit:
    """The one for which an answer counts, when no habit is being drilled on its own."""
    habits = (h for h in Habit if any(t.name == name for t in topics_for(h, chess960=True)))
    return next(habits, Habit.CLAIMS)
