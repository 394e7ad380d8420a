"""Play short sounds, on a thread that holds the device only while it is in use."""

import atexit
import threading
import wave
from collections import deque
from collections.abc import Generator
from pathlib import Path

from touchmove_resources import ROOT

RATE = 22050
_FORMAT = {"nchannels": 1, "sample_rate": RATE, "buffersize_msec": 30, "app_name": "Touchmove"}
_LINGER_SECONDS, _RETRY_SECONDS = 2, 60


def samples(name: str) -> bytes:
    """The sound of that name in the resources, which holds it as 16-bit mono at `RATE`."""
    with wave.open(str(ROOT / "sounds" / f"{name}.wav")) as sound:
        return bytes(sound.readframes(sound.getnframes()))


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
