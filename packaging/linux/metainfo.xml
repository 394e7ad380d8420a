<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.touchmove.touchmove</id>
  <name>Touchmove</name>
  <summary>Practise chess under the touch-move rule</summary>
  <summary xml:lang="ar">تدرّب على الشطرنج وفق قاعدة لمس القطعة</summary>
  <summary xml:lang="vi">Luyện cờ vua theo luật chạm quân</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-or-later</project_license>
  <description>
    <p>
      Touchmove behaves like a wooden board under an arbiter's eye. You castle by hand, a touched
      piece must move, and every ruling gives its reason and its article of the Laws of Chess.
    </p>
    <p>
      Players use it to prepare for over-the-board tournaments, and arbiters to teach the rules
      with a projector. It speaks English, Arabic and Vietnamese, and never uses the network.
    </p>
  </description>
  <launchable type="desktop-id">touchmove.desktop</launchable>
  <provides>
    <binary>touchmove</binary>
    <mediatype>application/vnd.chess-pgn</mediatype>
    <mediatype>application/x-touchmove-lesson</mediatype>
    <mediatype>application/x-touchmove-parcel</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="@VERSION@" date="@DAY@"/>
  </releases>
</component>
