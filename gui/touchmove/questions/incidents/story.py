"""An incident in words: what the arbiter knows, what is done, and what he can find out."""

from collections.abc import Iterator
from functools import cached_property
from typing import Literal

import chess
from msgspec import Struct

from touchmove import laws
from touchmove.i18n import isolate, look_up, tr
from touchmove.laws import NEVER, Cause, Game, acts
from touchmove.laws.acts import Act, Claim, ClaimDraw, Matter, Wait
from touchmove.lessons.playing import LEAVE, Beat
from touchmove.questions.incidents.solution import Remedy, acts_in_turn, square_of, wing_tried
from touchmove.questions.move_kinds import NEAR_FIFTY, corner
from touchmove.questions.question import Question
from touchmove.wording.deeds import act_name, deed
from touchmove.wording.pieces import piece_name, piece_on, player_name


class Inquiry(Struct, frozen=True):
    title: str
    text: str


class Plot(Struct, frozen=True):
    """incidents.toml explains the fields. Its texts are in English."""

    hand: str
    remedy: Remedy
    area: str = ""
    alleged: str = ""
    motif: str = "opening"
    opening: str | None = None
    watched: bool | None = None
    rules: Literal["competition", "unsupervised", ""] = ""
    control: str = ""
    seconds: tuple[int, int] | None = None
    moves: tuple[int, int] | None = None
    default_time: int = 0
    catch: bool = False
    articles: tuple[str, ...] = ()
    text: str = ""
    caption: str = ""
    why: str = ""
    inquiries: tuple[Inquiry, ...] = ()


class Story(Question, frozen=True):
    """What happens in an incident. Here `game` is the game before the first of `beats`."""

    beats: tuple[Beat, ...]
    # The beats from here on are acted out, and those from `told_from` on are put into words.
    acted_from: int = 0
    told_from: int = 0
    plot: Plot = Plot("", Remedy.PLAY_ON)
    # What one player says was done, and the other denies. `beats` has only what is established.
    alleged: tuple[Act, ...] = ()

    @property
    def is_watched(self) -> bool:
        """Whether the arbiter saw it happen. If not, he has only the players' word."""
        return self.game.watched and all(beat.act != LEAVE for beat in self.beats)

    @property
    def board(self) -> chess.Board:
        """Where the story begins."""
        return self.told[0].before.turn.board

    @property
    def told(self) -> tuple[Beat, ...]:
        return self.beats[self.told_from :]

    @property
    def lines(self) -> list[str]:
        """What one has to know beforehand, and then what happens."""
        happens = [self.fill(self.plot.text)] if self.plot.text else list(self._deeds())
        paragraphs = self._background(), [*happens, self.fill(self.plot.caption)]
        return list(filter(None, (" ".join(filter(None, each)) for each in paragraphs)))

    def fill(self, text: str) -> str:
        """One of the plot's texts, in the current language."""
        return look_up(text, **self._names)

    @cached_property
    def _names(self) -> dict[str, object]:
        turn = self.told[0].before.turn
        player, opponent = player_name(turn.color), player_name(not turn.color)
        names: dict[str, object] = {"player": player, "opponent": opponent}
        for beat in self.told:
            if move := beat.unruled.turn.table_move:
                names["move"] = self.spelled(beat.before.turn.board.san(move).rstrip("+#"))
        for name, act in zip(("piece", "other"), self.alleged, strict=False):
            names[name] = piece_on(turn.piece(square_of(act) or 0))
            if isinstance(act, acts.Put):
                names["square"] = chess.square_name(act.to_square or 0)
        return names

    def _background(self) -> Iterator[str]:
        """The facts that the position does not show."""
        game = self.told[0].before
        board, done = game.turn.board, [beat.act for beat in self.told]
        if board.chess960:
            yield tr("This is a Chess960 game.")
        if wing := wing_tried(game.turn, acts_in_turn(self.told, game)):
            yield _right_to_castle(game, wing)
        if board.has_legal_en_passant() and (square := board.ep_square):
            pawn = chess.square(chess.square_file(square), 4 if board.turn else 3)
            name = chess.square_name(pawn)
            yield tr("The pawn on {square} has just moved two squares.", square=name)
        for color in filter(game.offences.__getitem__, chess.COLORS):
            name = player_name(color)
            yield tr("{player} has had a penalty for an illegal move before.", player=name)
        if self.plot.area in ("castling", "illegal-moves", "") and not any(game.offences):
            yield tr("Nobody has had a penalty yet.")
        if first_draw := game.regulations.no_draw_before:
            until = tr("This event allows no agreed draw before move {number}.", number=first_draw)
            yield until if first_draw < NEVER else tr("This event allows no agreed draws.")
        if Claim(Matter.SETUP) in done:
            yield from (_array(game.first_board, color) for color in chess.COLORS)
        if Claim(Matter.COLOURS) in done:
            yield tr("The pairing list has the colours the other way round.")
        if first_draw or {Claim(Matter.SETUP), Claim(Matter.COLOURS)} & set(done):
            yield tr("It is move {number}.", number=board.fullmove_number)

    def _deeds(self) -> Iterator[str]:
        # Whoever is called to a board sees the clocks, and is not told how they ran.
        told = [b for b in self.told if self.is_watched or not isinstance(b.act, Wait)]
        if not self.is_watched and len(told) > 1:
            yield tr("Both players agree on what happened.")
        yield from map(self._deed, told)

    def _deed(self, beat: Beat) -> str:
        game, board, table = beat.before, beat.before.turn.board, beat.before.turn.table
        player = player_name(board.turn)
        match beat.act:
            case ClaimDraw(move):
                ground = tr("{player} claims a draw by threefold repetition.", player=player)
                if board.halfmove_clock >= NEAR_FIFTY:
                    ground = tr("{player} claims a draw by the fifty-move rule.", player=player)
                if move is None:
                    return ground
                text = self.spelled(board.san(move)) if board.is_legal(move) else move.uci()
                wrote = tr("{player} writes {move} and declares it.", player=player, move=text)
                return f"{wrote} {ground}"
            case acts.Put(origin, int(square), int(new)):
                return tr(
                    "{player} exchanges {piece} for a new piece on {square}: {name}.",
                    player=player,
                    piece=piece_on(table.get(origin) or game.turn.piece(origin)),
                    square=chess.square_name(square),
                    name=piece_name(new),
                )
            case acts.Put(origin, int(square)) if square in table and not game.turn.is_own(square):
                piece = piece_on(table.get(origin) or game.turn.piece(origin))
                names = {"player": player, "piece": piece, "other": piece_on(table[square])}
                return tr("{player} takes {other} with {piece}.", **names)
            case Claim(Matter.ILLEGAL):
                color = game.incidents[-1].color if game.incidents else not board.turn
                names = {"player": player_name(color), "opponent": player_name(not color)}
                return tr("{opponent} says that {player} has made an illegal move.", **names)
            case acts.AcceptDraw():
                color = not game.offers[-1].color if game.offers else board.turn
                return tr("{player} says: “I accept the draw.”", player=player_name(color))
            case Claim():
                return tr("One player says: “{claim}.”", claim=act_name(beat.act))
        # The players do not know that the game is over.
        return deed(game.before_ruling(), beat.act)


def _right_to_castle(game: Game, wing: laws.Wing) -> str:
    board, color = game.turn.board, game.turn.color
    rook = laws.castling_rook(board, color, wing)
    square = chess.square_name(corner(color, wing) if rook is None else rook)
    names = {"player": player_name(color), "square": square}
    if rook is not None:
        return tr("Before this, {player} had not moved the king or the {square} rook.", **names)
    bar = game.turn.losses.get((color, wing))
    if bar and bar.cause is Cause.ROOK_MOVED:
        return tr("{player} had moved the {square} rook earlier in the game.", **names)
    if bar and bar.cause is Cause.KING_MOVED:
        return tr("{player} had moved the king earlier in the game.", **names)
    return tr("{player} had lost the right to castle on that side.", **names)


def _array(board: chess.Board, color: chess.Color) -> str:
    rank = chess.SquareSet(chess.BB_RANK_1 if color else chess.BB_RANK_8)
    pieces = filter(None, map(board.piece_type_at, rank))
    row, player = " · ".join(isolate(piece_name(piece)) for piece in pieces), player_name(color)
    return tr("{player} began with, from the a-file: {pieces}.", player=player, pieces=row)
