; Wraps dist/netra-desktop in one setup program, which installs for the user who runs it.
; makensis -DVERSION=1.2.3 packaging/setup.nsi

; NSIS for Windows comes with 32-bit stubs alone. Debian's has 64-bit ones too.
!if /FileExists "${NSISDIR}/Stubs/lzma_solid-amd64-unicode"
  Target amd64-unicode
!else
  Unicode true
!endif
SetCompressor /SOLID lzma
SetCompressorDictSize 32
RequestExecutionLevel user
ManifestDPIAware true

!define NAME "Netra Desktop"
!define PROGRAM "$INSTDIR\${NAME}.exe"
!define ENTRY "Software\Microsoft\Windows\CurrentVersion\Uninstall\netra-desktop"
!define FILE_TYPE "NetraDesktop.Document"

Name "${NAME}"
OutFile "../dist/netra-desktop-${VERSION}-setup.exe"
; Beside the library, which is in $LOCALAPPDATA\netra-desktop, and never round it.
InstallDir "$LOCALAPPDATA\Programs\${NAME}"
InstallDirRegKey HKCU "${ENTRY}" InstallLocation

!include LogicLib.nsh
!include MUI2.nsh
!include x64.nsh

!define MUI_FINISHPAGE_RUN "${PROGRAM}"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!define MUI_UNCONFIRMPAGE_TEXT_TOP "${NAME} will be removed. Your library of documents stays on this PC."
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

!macro FOR_EACH_SUFFIX ACTION
  !insertmacro ${ACTION} .pdf
  !insertmacro ${ACTION} .jpg
  !insertmacro ${ACTION} .jpeg
  !insertmacro ${ACTION} .png
  !insertmacro ${ACTION} .tif
  !insertmacro ${ACTION} .tiff
  !insertmacro ${ACTION} .bmp
  !insertmacro ${ACTION} .webp
  !insertmacro ${ACTION} .heic
!macroend

; It is offered under "Open with", and takes no file type from another program.
!macro OFFER SUFFIX
  WriteRegStr HKCU "Software\Classes\${SUFFIX}\OpenWithProgids" "${FILE_TYPE}" ""
!macroend

!macro WITHDRAW SUFFIX
  DeleteRegValue HKCU "Software\Classes\${SUFFIX}\OpenWithProgids" "${FILE_TYPE}"
!macroend

; A program that is running cannot be opened for writing.
!macro WAIT_UNTIL_CLOSED FILE
  ${DoWhile} ${FileExists} "${FILE}"
    ClearErrors
    FileOpen $0 "${FILE}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "Close ${NAME}, and then choose Retry." /SD IDCANCEL IDCANCEL`
      Abort
    ${EndIf}
  ${Loop}
!macroend

; Only what the setup program writes, since /D may have named a folder that holds other things.
!macro REMOVE_FILES
  !insertmacro WAIT_UNTIL_CLOSED "${PROGRAM}"
  !insertmacro WAIT_UNTIL_CLOSED "$INSTDIR\netra-desktop.exe"
  ${If} ${FileExists} "$INSTDIR\_internal\netra_desktop\*.*"
    RMDir /r "$INSTDIR\docs"
    RMDir /r "$INSTDIR\licences"
    RMDir /r "$INSTDIR\_internal"
    Delete "$INSTDIR\LICENSE"
    Delete "$INSTDIR\VERSION"
  ${EndIf}
  Delete "${PROGRAM}"
  Delete "$INSTDIR\netra-desktop.exe"
!macroend

!macro TELL_EXPLORER
  System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

Function .onInit
  ${IfNot} ${RunningX64}
    MessageBox MB_ICONSTOP "${NAME} needs 64-bit Windows." /SD IDOK
    Abort
  ${EndIf}
FunctionEnd

Section
  ; An older version's libraries must not stay among the new ones.
  !insertmacro REMOVE_FILES
  SetOutPath "$INSTDIR"
  File /r "../dist/netra-desktop/*"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  CreateShortcut "$SMPROGRAMS\${NAME}.lnk" "${PROGRAM}"
  WriteRegStr HKCU "Software\Classes\${FILE_TYPE}\shell\open\command" "" '"${PROGRAM}" "%1"'
  !insertmacro FOR_EACH_SUFFIX OFFER
  WriteRegStr HKCU "${ENTRY}" DisplayName "${NAME}"
  WriteRegStr HKCU "${ENTRY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${ENTRY}" DisplayIcon "${PROGRAM}"
  WriteRegStr HKCU "${ENTRY}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${ENTRY}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegDWORD HKCU "${ENTRY}" NoModify 1
  WriteRegDWORD HKCU "${ENTRY}" NoRepair 1
  !insertmacro TELL_EXPLORER
SectionEnd

Section Uninstall
  !insertmacro REMOVE_FILES
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\${NAME}.lnk"
  !insertmacro FOR_EACH_SUFFIX WITHDRAW
  DeleteRegKey HKCU "Software\Classes\${FILE_TYPE}"
  DeleteRegKey HKCU "${ENTRY}"
  !insertmacro TELL_EXPLORER
SectionEnd
