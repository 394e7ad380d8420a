"""Sounds are quiet and distinct, reach a device, and need none."""

import time
from array import array
from contextlib import suppress

import miniaudio
import pytest

from touchmove.places.play.speaker import RATE, Speaker, samples

NAMES = ("move", "capture", "clock", "ruling")


def test_the_sounds_are_short_quiet_and_end_without_a_click():
    assert len({samples(name) for name in NAMES}) == len(NAMES)
    for name in NAMES:
        wave = array("h", samples(name))
        assert len(wave) < RATE
        assert 0.03 < max(map(abs, wave)) / 32768 < 0.3
        assert abs(wave[-1]) < 50


def listen(monkeypatch, backend, stall=0):
    """What the speaker hands to this backend of miniaudio, and the devices that it started."""
    heard, started = bytearray(), []

    def tap(stream):
        chunk = b""
        with suppress(StopIteration):
            while True:
                frames = yield chunk
                time.sleep(0 if heard else stall)
                heard.extend(chunk := stream.send(frames))

    class Device(miniaudio.PlaybackDevice):
        def __init__(self, **options):
            super().__init__(**options | {"backends": [backend]})

        def start(self, stream):
            next(tapped := tap(stream))
            super().start(tapped)
            started.append(self)

    monkeypatch.setattr(miniaudio, "PlaybackDevice", Device)
    return heard, started


@pytest.mark.parametrize("stall", [0, 0.5], ids=["at once", "on a busy computer"])
def test_a_sound_is_played_whole_and_the_idle_device_is_let_go(monkeypatch, stall):
    monkeypatch.setattr("touchmove.places.play.speaker._LINGER_SECONDS", 0.2)
    heard, started = listen(monkeypatch, miniaudio.Backend.NULL, stall)
    speaker = Speaker()
    speaker.play("move")
    for _ in range(600):
        if started and not started[0].running:
            break
        time.sleep(0.05)
    assert [device.running for device in started] == [False]
    assert heard == samples("move")
    speaker.close()


def test_without_a_device_nothing_is_played_and_nothing_fails(monkeypatch):
    heard, started = listen(monkeypatch, miniaudio.Backend.WEBAUDIO)
    speaker = Speaker()
    for name in NAMES:
        speaker.play(name)
    time.sleep(0.2)
    speaker.close()
    assert (heard, started) == (b"", [])
