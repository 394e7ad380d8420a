"""Lessons as a .pptx file, whose words can be edited and whose notes are the speaker's."""

from collections.abc import Sequence
from io import BytesIO
from typing import Any

from pptx import Presentation
from pptx.dml.color import RGBColor
from pptx.enum.text import MSO_ANCHOR, MSO_AUTO_SIZE, PP_ALIGN
from pptx.util import Emu
from PySide6.QtCore import Qt

from touchmove.board.themes import Theme
from touchmove.i18n import is_right_to_left, tr, without_marks
from touchmove.lessons.lesson import Lesson
from touchmove.widgets.file_dialog import HandOut
from touchmove.widgets.look import LIGHT
from touchmove.widgets.printing.diagram import diagram_image, png_bytes
from touchmove.widgets.printing.text import Paragraph, direction_of
from touchmove.widgets.slides.slide_layout import PICTURE, PrintedSlide, printed_slides

# A slide is 13⅓ inches wide, and there are 914,400 units to the inch.
_UNITS_A_PIXEL = 6350
_TITLE_ONLY = 5
# The reader's font is not ours, and may be wider.
_SPARE = 0.94


def powerpoint(lessons: Sequence[Lesson], author: str, theme: Theme, progress: HandOut) -> bytes:
    deck = Presentation()
    deck.slide_width, deck.slide_height = _units(PICTURE.width(), PICTURE.height())
    about = deck.core_properties
    about.title = without_marks(lessons[0].shown_title)
    about.author = about.last_modified_by = author
    about.comments = ""
    for printed in progress([printed for lesson in lessons for printed in printed_slides(lesson)]):
        _fill(deck.slides.add_slide(deck.slide_layouts[_TITLE_ONLY]), printed, theme)
    data = BytesIO()
    deck.save(data)
    return data.getvalue()


def _fill(slide: Any, printed: PrintedSlide, theme: Theme) -> None:
    written = (placed for placed in printed.words if placed[0].text.strip())
    for index, (words, area) in enumerate(written):
        place = _units(area.left(), area.top(), area.width(), area.height())
        shape = slide.shapes.add_textbox(*place) if index else slide.shapes.title
        shape.left, shape.top, shape.width, shape.height = place
        _write(shape.text_frame, words)
    for picture, area in printed.boards:
        image = BytesIO(png_bytes(diagram_image(picture, theme, flipped=printed.flipped)))
        left, top, height = _units(area.left(), area.top(), area.height())
        slide.shapes.add_picture(image, left, top, height=height).name = tr("The lesson’s board")
    if printed.slide.notes:
        notes = slide.notes_slide.notes_text_frame
        notes.text = printed.slide.notes
        for paragraph in notes.paragraphs:
            _set_direction(paragraph)


def _write(frame: Any, words: Paragraph) -> None:
    frame.word_wrap, frame.auto_size = True, MSO_AUTO_SIZE.NONE
    frame.vertical_anchor = MSO_ANCHOR.TOP
    frame.margin_left = frame.margin_right = frame.margin_top = frame.margin_bottom = 0
    paragraph = frame.paragraphs[0]
    paragraph.alignment = PP_ALIGN.RIGHT if is_right_to_left() else PP_ALIGN.LEFT
    run = paragraph.add_run()
    # PowerPoint draws isolates as boxes, but obeys the older embeddings.
    run.text = words.text.translate({0x2066: 0x202A, 0x2067: 0x202B, 0x2069: 0x202C})
    run.font.size, run.font.bold = _units(words.size * _SPARE)[0], words.bold
    ink = (words.ink or LIGHT.text).removeprefix("#")
    run.font.color.rgb = RGBColor.from_string(ink)  # type: ignore[no-untyped-call]
    _set_direction(paragraph)


def _set_direction(paragraph: Any) -> None:
    if direction_of(paragraph.text) == Qt.LayoutDirection.RightToLeft:
        # python-pptx has no name for this attribute.
        paragraph._p.get_or_add_pPr().set("rtl", "1")


def _units(*pixels: float) -> list[Emu]:
    return [Emu(round(each * _UNITS_A_PIXEL)) for each in pixels]
