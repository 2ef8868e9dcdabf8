@echo off
rem Starts oyclass on Windows. It only finds uv and Python: launch.py does the rest.
rem It is all ASCII, which every code page shows, and has no path inside brackets,
rem which a folder such as "oyclass (1)" would close.
setlocal DisableDelayedExpansion
title oyclass
set "UV_VERSION=0.14.0"
rem Windows for ARM runs this one too, and more libraries are built for it.
set "PYTHON_VERSION=cpython-3.13-windows-x86_64-none"

set "LAUNCH=%~dp0program\deploy\laptop\launch.py"
if not exist "%LAUNCH%" set "LAUNCH=%~dp0launch.py"
if not exist "%LAUNCH%" goto zipped

rem OneDrive leaves this folder alone, and it needs no administrator.
set "PLACE=%LOCALAPPDATA%\oyclass-program"
if not exist "%PLACE%" mkdir "%PLACE%"
cd /d "%PLACE%"
if errorlevel 1 goto failed

set "UV_EXE=%PLACE%\uv-%UV_VERSION%.exe"
if exist "%UV_EXE%" goto python
rem One that is installed will do, from 0.10 on.
set "FOUND=0"
for /f "tokens=2,3 delims=. " %%a in ('uv --version 2^>nul') do set /a "FOUND=%%a*100+%%b"
if %FOUND% lss 10 goto download
set "UV_EXE=uv"
goto python

:download
echo Downloading uv... / Descargando uv...
if defined UV_DOWNLOAD_URL goto mirror
set "FROM=https://releases.astral.sh/github/uv/releases/download/%UV_VERSION%"
call :fetch
set "FROM=https://github.com/astral-sh/uv/releases/download/%UV_VERSION%"
goto last_try
:mirror
set "FROM=%UV_DOWNLOAD_URL%"
:last_try
if not exist "%UV_EXE%" call :fetch
if not exist "%UV_EXE%" goto offline

:python
rem A school's web filter signs pages with a certificate that only the system knows.
set "UV_SYSTEM_CERTS=1"
set "UV_PYTHON_INSTALL_DIR=%PLACE%\python"
set "PYTHON=run --no-project --managed-python --python %PYTHON_VERSION% python -I"
"%UV_EXE%" %PYTHON% -c pass
if not "%ERRORLEVEL%"=="0" goto offline
"%UV_EXE%" %PYTHON% "%LAUNCH%" "%UV_EXE%" "%PLACE%" %*
if not "%ERRORLEVEL%"=="0" goto failed
exit /b 0

:fetch
rem Windows 10 and 11 come with curl and tar. Only a whole download gets uv's name.
set "DRAFT=download-%RANDOM%"
mkdir %DRAFT%
curl.exe -fL# --ssl-no-revoke --connect-timeout 20 --speed-limit 100 --speed-time 60 -o %DRAFT%\uv.zip "%FROM%/uv-x86_64-pc-windows-msvc.zip"
if "%ERRORLEVEL%"=="0" "%SystemRoot%\System32\tar.exe" -xf %DRAFT%\uv.zip -C %DRAFT%
if "%ERRORLEVEL%"=="0" move /y %DRAFT%\uv.exe uv-%UV_VERSION%.exe >nul
rmdir /s /q %DRAFT%
exit /b

:zipped
echo.
echo Unzip the whole folder first: right-click the zip, and choose Extract All.
echo Then start oyclass from the new folder.
echo.
echo Descomprime primero toda la carpeta: haz clic derecho en el zip y elige Extraer todo.
echo Luego inicia oyclass desde la carpeta nueva.
goto failed

:offline
echo.
echo oyclass could not download what it needs. The first start needs the internet.
echo Connect, and start it again. If the school's network blocks it, do this once at home.
echo.
echo oyclass no pudo descargar lo que necesita. El primer inicio necesita internet.
echo Comprueba la red y vuelve a iniciarlo. Si la escuela lo bloquea, hazlo una vez en casa.

:failed
echo.
pause
exit /b 1
