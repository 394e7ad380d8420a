<?xml version="1.0" encoding="UTF-8"?>
<!-- PGN is in the shared database already. -->
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-touchmove-lesson">
    <comment>Touchmove lesson</comment>
    <comment xml:lang="ar">درس Touchmove</comment>
    <comment xml:lang="vi">Bài học Touchmove</comment>
    <sub-class-of type="text/plain"/>
    <icon name="touchmove"/>
    <glob pattern="*.touchmove"/>
  </mime-type>
  <mime-type type="application/x-touchmove-parcel">
    <comment>Touchmove players and games</comment>
    <comment xml:lang="ar">لاعبو Touchmove ومبارياتهم</comment>
    <comment xml:lang="vi">Kỳ thủ và ván cờ Touchmove</comment>
    <sub-class-of type="application/gzip"/>
    <icon name="touchmove"/>
    <glob pattern="*.touchpack"/>
  </mime-type>
  <mime-type type="application/x-chess-fen">
    <comment>Chess position</comment>
    <comment xml:lang="ar">وضعية شطرنج</comment>
    <comment xml:lang="vi">Thế cờ vua</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.fen"/>
  </mime-type>
</mime-info>
