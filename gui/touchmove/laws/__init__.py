"""Every rule, as pure functions on frozen values. `step` and `rule` are where to begin.

Other packages import from here, from `laws.acts` and from `laws.mating`, and from nowhere else.
"""

from touchmove.laws.arbiter import mate_in_question, open_claims, step
from touchmove.laws.breaches import unpressed_breach
from touchmove.laws.castling import (
    RIGHTS,
    Bar,
    Cause,
    Placed,
    Played,
    Right,
    Wing,
    bars_for_now,
    castling_move,
    castling_rook,
    king_target,
    placed,
    rights_lost,
    rook_target,
    why_barred,
    wing_towards,
)
from touchmove.laws.clock import Clock, Dial, Pace, Period, TimeControl
from touchmove.laws.conditions import Conditions
from touchmove.laws.conduct import may_write, must_keep_score, overrulings, sheet_behind
from touchmove.laws.draws import why_no_draw_claim
from touchmove.laws.endings import (
    BOTH_LOSE,
    DRAW,
    Moment,
    draw_claim,
    is_illegal_position,
    moments,
    outcome_of,
    pawns_on_last_rank,
    why_different,
    win_for,
)
from touchmove.laws.game import Game, Incident, Offer, Presence, QuickplayClaim
from touchmove.laws.guided import move_stands, rule
from touchmove.laws.hints import (
    RightState,
    Status,
    barred_in_sight,
    first_step,
    is_king_chosen,
    is_rook_under_fire,
    second_step,
    state_of,
)
from touchmove.laws.illegal import is_in_time
from touchmove.laws.moves import (
    acts_of,
    castling_barred,
    castling_tried,
    displacements,
    legal_moves,
    promotions,
    rook_of,
    victim_of,
    why_illegal,
    wing_of,
)
from touchmove.laws.plies import Ply, play
from touchmove.laws.press import is_late_press, presser
from touchmove.laws.quickplay import open_answers
from touchmove.laws.regulations import NEVER, Regulations, idle_regulations
from touchmove.laws.release import breached_duty, progress, release_piece
from touchmove.laws.remedies import go_back
from touchmove.laws.rulings import Kind, Reading, Reason, Ruling, Rulings
from touchmove.laws.times import Proposal, Readings, Term
from touchmove.laws.touch import touch_piece
from touchmove.laws.turn import Turn
