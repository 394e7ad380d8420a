"""Remake the pictures by playing on the real window. The animation needs ImageMagick."""

import os
import subprocess
import tempfile
from pathlib import Path

import chess
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QPainter, QPen, QPixmap, QPolygon
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from touchmove.app.main_window import MainWindow
from touchmove.record.setup import Setup
from touchmove.widgets.settings import Settings

HERE = Path(__file__).parent
BOTH_OPEN = "r3k2r/pppq1ppp/2npbn2/2b1p3/2B1P3/2NPBN2/PPPQ1PPP/R3K2R w KQkq - 4 8"
POINTER = [(0, 0), (0, 25), (6, 20), (10, 29), (14, 27), (10, 18), (18, 18)]
LEFT = Qt.MouseButton.LeftButton


class Camera:
    def __init__(self, folder: Path) -> None:
        settings = Settings()
        settings.update(language="en", animation=False, sound=False, first_lesson_offered=True)
        self.window = MainWindow(settings)
        self.window.resize(1180, 700)
        self.window.show()
        self.view = self.window.shell.view
        self.folder = folder
        # ImageMagick's arguments for the animation.
        self.frames: list[str] = []
        self.pointer = QPoint()

    def set_up(self, fen: str) -> None:
        self.window.live.start(Setup(board=chess.Board(fen)))
        QApplication.processEvents()
        self.pointer = self.view.point_of(chess.G4)
        QTest.mouseMove(self.view.viewport(), self.pointer)

    def glide(self, square: chess.Square) -> None:
        start, way = self.pointer, self.view.point_of(square) - self.pointer
        for step in range(1, 9):
            self.pointer = start + way * (step / 8)
            if self.view.board.lifted:
                QTest.mouseMove(self.view.viewport(), self.pointer)
            self.hold(0.05)

    def press(self, square: chess.Square, seconds: float) -> None:
        self.glide(square)
        QTest.mousePress(self.view.viewport(), LEFT, pos=self.pointer)
        self.hold(seconds)

    def release(self, square: chess.Square, seconds: float) -> None:
        if self.pointer != self.view.point_of(square):
            self.glide(square)
        QTest.mouseRelease(self.view.viewport(), LEFT, pos=self.pointer)
        self.hold(seconds)

    def hold(self, seconds: float) -> None:
        frame, path = self.still(), self.folder / f"{len(self.frames)}.png"
        with QPainter(frame) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(Qt.GlobalColor.white, 2))
            painter.setBrush(Qt.GlobalColor.black)
            painter.translate(self.view.viewport().mapTo(self.window, self.pointer))
            painter.drawPolygon(QPolygon([QPoint(*point) for point in POINTER]))
        frame.save(str(path))
        self.frames += ["-delay", str(round(seconds * 100)), str(path)]

    def still(self) -> QPixmap:
        QApplication.processEvents()
        return self.window.grab()


def film(camera: Camera) -> None:
    camera.set_up(BOTH_OPEN)
    camera.press(chess.E1, 1.2)
    camera.release(chess.G1, 1.5)
    camera.press(chess.H1, 0.2)
    camera.release(chess.F1, 2)

    camera.set_up(BOTH_OPEN)
    camera.press(chess.H1, 2.5)
    camera.release(chess.H1, 0.2)
    QTest.keyClick(camera.view, Qt.Key.Key_Escape)
    camera.press(chess.E1, 0.5)
    camera.release(chess.G1, 4)
    command = ["convert", *camera.frames, "+dither", "-layers", "Optimize", HERE / "castling.gif"]
    subprocess.run(command, check=True)

    for place in "train", "arbiter":
        camera.window.shell.go(place)
        if place == "arbiter":
            camera.window.shell.place.start.click()
        QTest.qWait(300)
        camera.still().save(str(HERE / f"{place}.png"))


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(TOUCHMOVE_HOME=folder, QT_QPA_PLATFORM="offscreen")
        application = QApplication([])
        camera = Camera(Path(folder))
        film(camera)
        camera.window.close()
        application.quit()


if __name__ == "__main__":
    main()
