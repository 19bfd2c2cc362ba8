# shellcheck shell=sh disable=SC2154
# What the repository's launcher and the installed one share. Each sets these first:
#   root      the folder that holds datasets and plugins
#   jars      Cavity's class path
#   archive   the file for the JVM's archive of classes, which need not exist

if ! java=$(command -v "${JAVA_HOME:+$JAVA_HOME/bin/}java"); then
  echo "error: Cavity needs a JDK, version 17 or later. Put java on the PATH, or set JAVA_HOME." >&2
  exit 1
fi

# Cavity runs its own threads, so OpenBLAS need not start any.
export OPENBLAS_NUM_THREADS=1
# Under the C locale Java cannot open a file whose name is not ASCII. A locale that is named
# but not installed comes to the same, and makes the locale command complain.
case ${LC_ALL:-${LC_CTYPE:-${LANG:-C}}} in
  C | POSIX) export LC_ALL=C.UTF-8 ;;
  *) case $(locale charmap 2>&1) in *' '* | US-ASCII) export LC_ALL=C.UTF-8 ;; esac ;;
esac

options="-Xshare:auto -Xlog:disable -XX:-UsePerfData -XX:MaxRAMPercentage=50 -Xms32m"
# Java refuses to start with two collectors.
case "${CAVITY_JAVA_OPTS:-} ${JAVA_TOOL_OPTIONS:-} ${JDK_JAVA_OPTIONS:-} ${_JAVA_OPTIONS:-}" in
  *-XX:+UseG1GC* | *-XX:+UseParallelGC* | *-XX:+UseZGC* | *-XX:+UseShenandoahGC* | *-XX:+UseEpsilonGC*) ;;
  *) options="$options -XX:+UseSerialGC" ;;
esac
options="$options --enable-native-access=ALL-UNNAMED -XX:+IgnoreUnrecognizedVMOptions"
# Java 24 and later would warn of the way in which Parquet's codecs free their buffers.
options="$options -Dsun.misc.unsafe.memory.access=allow"
# The hot loops are small. With less inlining they are compiled sooner, and run as fast.
options="$options -XX:FreqInlineSize=60 -XX:MaxInlineLevel=4 -XX:InlineSmallCode=800 -XX:LoopOptsCount=8"
# A loop over a few thousand rows is compiled at its first pass, and not at its fifteenth.
options="$options -XX:Tier3BackEdgeThreshold=4000 -XX:Tier4BackEdgeThreshold=15000"

# Archiving the classes of two small fits halves the start-up of every later run.
# An empty file records a failure, so that it is not tried again.
archive_classes() {
  part=$archive.$$
  # shellcheck disable=SC2086 # the options are meant to split
  "$java" -XX:ArchiveClassesAtExit="$part" $options -cp "$jars" io.cavity.cli.Rehearsal "$root/datasets" \
    </dev/null >/dev/null 2>&1 && [ -f "$part" ] || { rm -f "$part" && true >"$part"; }
  mv -f "$part" "$archive"
}

launch() {
  terminal=false
  if [ -t 2 ]; then terminal=true; fi
  if [ -d "$root/plugins" ]; then jars="$jars:$root/plugins/*"; fi
  set -- -cp "$jars${CAVITY_CLASSPATH:+:$CAVITY_CLASSPATH}" io.cavity.cli.Main "$@"
  # shellcheck disable=SC2086
  set -- $options -Dcavity.terminal=$terminal ${CAVITY_JAVA_OPTS:-} "$@"
  if [ -s "$archive" ]; then set -- -XX:SharedArchiveFile="$archive" "$@"; fi
  exec "$java" "$@"
}
