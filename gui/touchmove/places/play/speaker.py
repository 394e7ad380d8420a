"""Make and play short sounds, on a thread that holds the device only while it is in use."""

import atexit
import math
import threading
import time
from array import array
from collections import deque
from collections.abc import Generator
from functools import cache
from pathlib import Path
from queue import Empty, SimpleQueue

RATE = 22050
_LINGER_SECONDS = 2.0
_RETRY_SECONDS = 60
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
        self._requests: SimpleQueue[str | None] = SimpleQueue()
        self._waiting: deque[bytes] = deque(maxlen=2)
        self._silent_until = 0.0
        self._thread = threading.Thread(target=self._serve, name="sound", daemon=True)
        self._thread.start()
        # The device calls into Python, so it must stop before the interpreter does.
        atexit.register(self.close)

    def play(self, name: str) -> None:
        self._requests.put(name)

    def close(self) -> None:
        atexit.unregister(self.close)
        self._requests.put(None)
        self._thread.join(2)

    def _serve(self) -> None:
        while name := self._requests.get():
            if time.monotonic() >= self._silent_until and not self._play_until_idle(name):
                return

    def _play_until_idle(self, first: str) -> bool:
        """False once the speaker is closed."""
        try:
            import miniaudio
        except (ImportError, OSError):
            self._silent_until = math.inf
            return True
        # Where they have no device, JACK and ALSA fill the terminal with complaints.
        unwanted = {"NULL", "JACK"} | (set() if Path("/dev/snd").exists() else {"ALSA"})
        real = [backend for backend in miniaudio.Backend if backend.name not in unwanted]
        stream = self._stream()
        next(stream)
        name: str | None = first
        try:
            with miniaudio.PlaybackDevice(
                nchannels=1,
                sample_rate=RATE,
                buffersize_msec=30,
                backends=real,
                app_name="Touchmove",
            ) as device:
                device.start(stream)
                while name:
                    self._waiting.append(samples(name))
                    name = self._requests.get(timeout=_LINGER_SECONDS)
        except Empty:
            pass
        except miniaudio.MiniaudioError:
            self._silent_until = time.monotonic() + _RETRY_SECONDS
        return name is not None

    def _stream(self) -> Generator[bytes, int, None]:
        rest = chunk = b""
        while True:
            size = 2 * (yield chunk)
            if not rest and self._waiting:
                rest = self._waiting.popleft()
            chunk, rest = rest[:size], rest[size:]
