"""Make and play short sounds, on a thread that holds the device only while it is in use."""

import atexit
import math
import threading
from array import array
from collections import deque
from collections.abc import Generator
from functools import cache
from pathlib import Path

RATE = 22050
_FORMAT = {"nchannels": 1, "sample_rate": RATE, "buffersize_msec": 30, "app_name": "Touchmove"}
_LINGER_SECONDS, _RETRY_SECONDS = 2, 60
# The partials of each sound: start (s), pitch (Hz), loudness (of 1), and time to fade by e (s).
_PARTIALS: dict[str, list[tuple[float, float, float, float]]] = {
    "move": [(0, 210, 0.16, 0.016), (0, 540, 0.09, 0.009), (0, 1250, 0.04, 0.004)],
    "capture": [(0, 820, 0.12, 0.006), (0, 1700, 0.06, 0.004), (0.045, 190, 0.2, 0.02)],
    "clock": [(0, 2100, 0.07, 0.003), (0.03, 1400, 0.09, 0.005)],
    "ruling": [(0, 587, 0.09, 0.06), (0.11, 440, 0.1, 0.08)],
}


@cache
def samples(name: str) -> bytes:
    """The sound as 16-bit mono: a few struck tones that die away."""
    partials = _PARTIALS[name]
    wave = [0.0] * round(RATE * max(start + 6 * fade for start, _, _, fade in partials))
    for start, pitch, loudness, fade in partials:
        first = round(start * RATE)
        for step in range(len(wave) - first):
            t = step / RATE
            wave[first + step] += loudness * math.exp(-t / fade) * math.sin(math.tau * pitch * t)
    return array("h", (round(level * 32767) for level in wave)).tobytes()


class Speaker:
    """Plays without blocking. With no sound device it stays silent."""

    def __init__(self) -> None:
        self._waiting: deque[str] = deque(maxlen=2)
        self._asked, self._closed = threading.Semaphore(0), threading.Event()
        self._thread = threading.Thread(target=self._serve, name="sound", daemon=True)
        self._thread.start()
        # The device calls into Python, so it must stop before the interpreter does.
        atexit.register(self.close)

    def play(self, name: str) -> None:
        self._waiting.append(name)
        self._asked.release()

    def close(self) -> None:
        atexit.unregister(self.close)
        self._closed.set()
        self._asked.release()
        self._thread.join(2)

    def _serve(self) -> None:
        import miniaudio

        # Where they have no device, JACK and ALSA fill the terminal with complaints.
        unwanted = {"NULL", "JACK"} | (set() if Path("/dev/snd").exists() else {"ALSA"})
        real = [backend for backend in miniaudio.Backend if backend.name not in unwanted]
        while self._asked.acquire() and not self._closed.is_set():
            if not self._waiting:
                continue
            next(stream := self._stream())
            try:
                with miniaudio.PlaybackDevice(**_FORMAT, backends=real) as device:
                    device.start(stream)
                    while device.running and not self._closed.is_set():
                        self._closed.wait(0.1)
            except miniaudio.MiniaudioError:
                self._closed.wait(_RETRY_SECONDS)
                self._waiting.clear()

    def _stream(self) -> Generator[bytes, int, None]:
        """It ends after a silence, counted in frames so that a busy computer cuts nothing off."""
        rest, chunk, silence = b"", b"", 0
        while silence < _LINGER_SECONDS * RATE:
            frames = yield chunk
            if not rest and self._waiting:
                rest = samples(self._waiting.popleft())
            chunk, rest = rest[: 2 * frames], rest[2 * frames :]
            silence = 0 if chunk else silence + frames
