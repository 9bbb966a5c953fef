@echo off
rem The diwall command.
setlocal
set "DIWALL_JAVA=java.exe"
if defined JAVA_HOME set "DIWALL_JAVA=%JAVA_HOME%\bin\java.exe"
rem A java.exe in the working folder is not the one that is meant.
set NoDefaultCurrentDirectoryInExePath=1
"%DIWALL_JAVA%" -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -jar "%~dp0diwall.jar" %*
if %errorlevel% equ 9009 echo Diwall needs Java 17 or later. Install it, or set JAVA_HOME. 1>&2
exit /b %errorlevel%
