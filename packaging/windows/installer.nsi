; The per-user installer. build.py defines VERSION, NUMBERS, KILOBYTES and OUTPUT, and writes
; remove.nsh, which names every installed file so that no other is ever deleted.

Target amd64-unicode
SetCompressor /SOLID lzma
SetCompressorDictSize 32
RequestExecutionLevel user
ManifestDPIAware true
ManifestSupportedOS Win10

!include LogicLib.nsh
!include MUI2.nsh
!include WinMessages.nsh
!include WinVer.nsh

!define APPS_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Touchmove"
!define RUN_KEY "Software\Microsoft\Windows\CurrentVersion\App Paths\touchmove.exe"
!define CLASSES "Software\Classes"
!define PROGRAM "$INSTDIR\Touchmove.exe"

Name "Touchmove"
OutFile "${OUTPUT}"
BrandingText "Touchmove ${VERSION}"
InstallDir "$LOCALAPPDATA\Programs\Touchmove"
InstallDirRegKey HKCU "${APPS_KEY}" "InstallLocation"

!define MUI_ICON "touchmove.ico"
!define MUI_UNICON "touchmove.ico"
!define MUI_FINISHPAGE_RUN "${PROGRAM}"
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE "English"
!insertmacro MUI_LANGUAGE "Arabic"
!insertmacro MUI_LANGUAGE "Vietnamese"

LangString CloseFirst ${LANG_ENGLISH} "Touchmove is open. Close it, then try again."
LangString CloseFirst ${LANG_ARABIC} "برنامج Touchmove مفتوح. أغلقه ثم أعد المحاولة."
LangString CloseFirst ${LANG_VIETNAMESE} "Touchmove đang mở. Hãy đóng chương trình rồi thử lại."
LangString TooOld ${LANG_ENGLISH} "Touchmove needs Windows 10 (version 1809) or later."
LangString TooOld ${LANG_ARABIC} "يتطلب Touchmove نظام Windows 10 (الإصدار 1809) أو أحدث."
LangString TooOld ${LANG_VIETNAMESE} "Touchmove cần Windows 10 (phiên bản 1809) trở lên."

VIProductVersion "${NUMBERS}"
VIAddVersionKey /LANG=0 "ProductName" "Touchmove"
VIAddVersionKey /LANG=0 "FileDescription" "Touchmove installer"
VIAddVersionKey /LANG=0 "FileVersion" "${VERSION}"
VIAddVersionKey /LANG=0 "LegalCopyright" "GPL-3.0-or-later"

; A library that is loaded cannot be opened for writing.
!macro WaitUntilClosed FOLDER
  ${DoWhile} ${FileExists} "${FOLDER}\runtime\python312.dll"
    ClearErrors
    FileOpen $0 "${FOLDER}\runtime\python312.dll" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    ${IfNot} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(CloseFirst)" /SD IDCANCEL IDRETRY`
      Abort "$(CloseFirst)"
    ${EndIf}
  ${Loop}
!macroend

!macro EditPath ACTION
  ExecWait '"$INSTDIR\runtime\pythonw.exe" -I -B "$INSTDIR\runtime\edit_path.py" ${ACTION} "$INSTDIR\command"'
  SendMessage ${HWND_BROADCAST} ${WM_SETTINGCHANGE} 0 "STR:Environment" /TIMEOUT=500
!macroend

; Offered under "Open with"; a type that belongs to another chess program stays with it.
!macro OfferType EXTENSION TYPE TITLE
  WriteRegStr HKCU "${CLASSES}\${TYPE}" "" "${TITLE}"
  WriteRegStr HKCU "${CLASSES}\${TYPE}\DefaultIcon" "" '"${PROGRAM}",0'
  WriteRegStr HKCU "${CLASSES}\${TYPE}\shell\open\command" "" '"${PROGRAM}" "%1"'
  WriteRegStr HKCU "${CLASSES}\${EXTENSION}\OpenWithProgids" "${TYPE}" ""
  ReadRegStr $0 HKCR "${EXTENSION}" ""
  ${If} $0 == ""
    WriteRegStr HKCU "${CLASSES}\${EXTENSION}" "" "${TYPE}"
  ${EndIf}
!macroend

!macro WithdrawType EXTENSION TYPE
  DeleteRegKey HKCU "${CLASSES}\${TYPE}"
  DeleteRegValue HKCU "${CLASSES}\${EXTENSION}\OpenWithProgids" "${TYPE}"
  ReadRegStr $0 HKCU "${CLASSES}\${EXTENSION}" ""
  ${If} $0 == "${TYPE}"
    DeleteRegValue HKCU "${CLASSES}\${EXTENSION}" ""
  ${EndIf}
  DeleteRegKey /ifempty HKCU "${CLASSES}\${EXTENSION}\OpenWithProgids"
  DeleteRegKey /ifempty HKCU "${CLASSES}\${EXTENSION}"
!macroend

!macro AnnounceTypes
  System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

Function .onInit
  ${IfNot} ${AtLeastBuild} 17763
    MessageBox MB_OK|MB_ICONSTOP "$(TooOld)" /SD IDOK
    Abort
  ${EndIf}
FunctionEnd

Section "Touchmove"
  ; Only the earlier version's uninstaller knows which files were its own.
  ReadRegStr $1 HKCU "${APPS_KEY}" "InstallLocation"
  ${If} $1 != ""
  ${AndIf} ${FileExists} "$1\Uninstall Touchmove.exe"
    !insertmacro WaitUntilClosed $1
    ExecWait '"$1\Uninstall Touchmove.exe" /S _?=$1'
    Delete "$1\Uninstall Touchmove.exe"
    RMDir $1
  ${EndIf}

  SetOutPath $INSTDIR
  File /r "Touchmove/*"
  WriteUninstaller "$INSTDIR\Uninstall Touchmove.exe"
  CreateDirectory $SMPROGRAMS
  CreateShortcut /NoWorkingDir "$SMPROGRAMS\Touchmove.lnk" "${PROGRAM}"
  !insertmacro EditPath add
  WriteRegStr HKCU "${RUN_KEY}" "" "${PROGRAM}"

  !insertmacro OfferType ".pgn" "Touchmove.Game" "Chess game"
  !insertmacro OfferType ".fen" "Touchmove.Position" "Chess position"
  !insertmacro OfferType ".touchmove" "Touchmove.Lesson" "Touchmove lesson"
  !insertmacro OfferType ".touchpack" "Touchmove.Parcel" "Touchmove players and games"
  !insertmacro AnnounceTypes

  WriteRegStr HKCU "${APPS_KEY}" "DisplayName" "Touchmove"
  WriteRegStr HKCU "${APPS_KEY}" "DisplayVersion" "${VERSION}"
  WriteRegStr HKCU "${APPS_KEY}" "DisplayIcon" "${PROGRAM}"
  WriteRegStr HKCU "${APPS_KEY}" "Publisher" "Touchmove maintainers"
  WriteRegStr HKCU "${APPS_KEY}" "InstallLocation" $INSTDIR
  WriteRegStr HKCU "${APPS_KEY}" "UninstallString" '"$INSTDIR\Uninstall Touchmove.exe"'
  WriteRegStr HKCU "${APPS_KEY}" "QuietUninstallString" '"$INSTDIR\Uninstall Touchmove.exe" /S'
  WriteRegDWORD HKCU "${APPS_KEY}" "EstimatedSize" ${KILOBYTES}
  WriteRegDWORD HKCU "${APPS_KEY}" "NoModify" 1
  WriteRegDWORD HKCU "${APPS_KEY}" "NoRepair" 1
SectionEnd

Section "Uninstall"
  !insertmacro WaitUntilClosed $INSTDIR
  !insertmacro EditPath remove
  !insertmacro WithdrawType ".pgn" "Touchmove.Game"
  !insertmacro WithdrawType ".fen" "Touchmove.Position"
  !insertmacro WithdrawType ".touchmove" "Touchmove.Lesson"
  !insertmacro WithdrawType ".touchpack" "Touchmove.Parcel"
  !insertmacro AnnounceTypes
  Delete "$SMPROGRAMS\Touchmove.lnk"
  !include "remove.nsh"
  Delete "$INSTDIR\Uninstall Touchmove.exe"
  RMDir $INSTDIR
  DeleteRegKey HKCU "${RUN_KEY}"
  DeleteRegKey HKCU "${APPS_KEY}"
SectionEnd
