@echo off
rem Runs an installed Cavity. Put this folder on the PATH.
rem   CAVITY_CLASSPATH   jars with kernel plug-ins, besides those in the plugins folder
rem   CAVITY_JAVA_OPTS   options for the JVM, such as -Xmx8g
setlocal

set "java=java"
if defined JAVA_HOME set "java=%JAVA_HOME%\bin\java.exe"
if defined JAVA_HOME (if not exist "%java%" goto missing) else (where /q java || goto missing)

set "jars=%~dp0..\lib\*;%~dp0..\plugins\*"
if defined CAVITY_CLASSPATH set "jars=%jars%;%CAVITY_CLASSPATH%"
rem Cavity runs its own threads, so OpenBLAS need not start any.
set "OPENBLAS_NUM_THREADS=1"

"%java%" -XX:+UseSerialGC -XX:MaxRAMPercentage=50 --enable-native-access=ALL-UNNAMED -Dsun.misc.unsafe.memory.access=allow %CAVITY_JAVA_OPTS% -cp "%jars%" io.cavity.cli.Main %*
exit /b %ERRORLEVEL%

:missing
echo error: Cavity needs a JDK, version 17 or later. Put java on the PATH, or set JAVA_HOME. 1>&2
exit /b 1
