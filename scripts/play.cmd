@echo off
rem Opens the start screen, or passes its arguments on to refaid. A scenario or game alone is played.
setlocal
set "is_new_enough=import sys; sys.exit(sys.version_info[:2] < (3, 11))"
set "python=%~dp0..\.venv\Scripts\python.exe"

set "found=py -3"
%found% -c "%is_new_enough%" >nul 2>&1
if "%errorlevel%"=="0" goto prepare
set "found=python"
%found% -c "%is_new_enough%" >nul 2>&1
if "%errorlevel%"=="0" goto prepare
echo refaid needs Python 3.11 or later. Install it from https://www.python.org/downloads/ and try again.
goto failed

:prepare
if exist "%~dp0prepare.py" goto unpacked
echo Unpack the whole zip file first: right-click it, and choose Extract All.
goto failed

:unpacked
%found% "%~dp0prepare.py"
if not "%errorlevel%"=="0" goto failed

rem Without -P, a Python file that came with a scenario could be run in place of a library.
set "command="
if "%~1"=="" goto run
"%python%" -P -m refaid "%~1" --help >nul 2>&1
if not "%errorlevel%"=="0" set "command=play"

:run
"%python%" -P -m refaid %command% %*
if "%errorlevel%"=="0" exit /b 0

:failed
rem The window of a double-click would close before its message could be read.
pause
exit /b 1
