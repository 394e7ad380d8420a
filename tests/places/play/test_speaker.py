"""Sounds are quiet and distinct, reach a device, and need none."""

from array import array

from touchmove.places.play.speaker import RATE, Speaker, samples

NAMES = ("move", "capture", "clock", "ruling")


def test_the_sounds_are_short_quiet_and_end_without_a_click():
    assert len({samples(name) for name in NAMES}) == len(NAMES)
    for name in NAMES:
        wave = array("h", samples(name))
        assert len(wave) < RATE
        assert 0.03 < max(map(abs, wave)) / 32768 < 0.3
        assert abs(wave[-1]) < 50


def test_a_sound_is_played_whole_and_the_idle_device_is_let_go(qtbot):
    speaker = Speaker("NULL")
    speaker.play("move")
    qtbot.waitUntil(lambda: speaker.frames_played == len(samples("move")) // 2)
    qtbot.waitUntil(lambda: not speaker.is_open)
    speaker.close()


def test_without_a_device_nothing_is_played_and_nothing_fails():
    speaker = Speaker("WEBAUDIO")
    for name in NAMES:
        speaker.play(name)
    speaker.close()
    assert (speaker.frames_played, speaker.is_open) == (0, False)
