# shellcheck shell=sh disable=SC2154
# How cldb's JVM is started, for the checkout's bin/cldb and for the packaged one.
# Both set cldb_java, cldb_jar, cldb_options (the JVM's flags) and cldb_cache (this jar's AOT cache).

# Java cannot name a file with an accent in its path in the C locale, nor in one that is not
# installed, as happens over SSH. A host gets the old value back.
case $(locale charmap 2>&1) in
  ANSI* | *ASCII | *:*) export CLDB_WAS_LC_ALL="${LC_ALL+=$LC_ALL}" LC_ALL=C.UTF-8 ;;
esac

# These are meant for a Java host, which gets them back too.
[ -z "${JAVA_TOOL_OPTIONS+set}" ] || export CLDB_WAS_JAVA_TOOL_OPTIONS="=$JAVA_TOOL_OPTIONS"
[ -z "${JDK_JAVA_OPTIONS+set}" ] || export CLDB_WAS_JDK_JAVA_OPTIONS="=$JDK_JAVA_OPTIONS"
[ -z "${_JAVA_OPTIONS+set}" ] || export CLDB_WAS__JAVA_OPTIONS="=$_JAVA_OPTIONS"
unset JAVA_TOOL_OPTIONS JDK_JAVA_OPTIONS _JAVA_OPTIONS

# Records the classes of a typical run. Without the cache cldb only starts more slowly. It gets no
# profiles, with which HotSpot would compile far more than a short run needs.
# The two steps are spelled out because the JVM's one-step form splits paths at spaces.
train() (
  # The host of the training is cldb's own.
  unset CLDB_WAS_JAVA_TOOL_OPTIONS CLDB_WAS_JDK_JAVA_OPTIONS CLDB_WAS__JAVA_OPTIONS
  "$cldb_java" "@$cldb_options" -XX:AOTMode=record "-XX:AOTConfiguration=$cldb_cache.$$.record" \
    -XX:+UnlockDiagnosticVMOptions -XX:-AOTRecordTraining -cp "$cldb_jar" cldb.cli.training.Training &&
    "$cldb_java" "@$cldb_options" -XX:AOTMode=create "-XX:AOTConfiguration=$cldb_cache.$$.record" \
      "-XX:AOTCache=$cldb_cache.$$" -cp "$cldb_jar" &&
    mv -f "$cldb_cache.$$" "$cldb_cache"
  trained=$?
  rm -f "$cldb_cache.$$" "$cldb_cache.$$.record"
  exit $trained
)

start() {
  case ${1:-} in
    # These run no kernel, and are over before the optimising compiler could pay for itself.
    check | init) set -- -XX:TieredStopAtLevel=1 -cp "$cldb_jar" cldb.cli.Main "$@" ;;
    *) set -- -cp "$cldb_jar" cldb.cli.Main "$@" ;;
  esac
  if [ -f "$cldb_cache" ]; then
    set -- "-XX:AOTCache=$cldb_cache" "$@"
  fi
  set -f
  # CLDB_JAVA_OPTIONS is a list of words.
  exec "$cldb_java" "@$cldb_options" ${CLDB_JAVA_OPTIONS:-} "$@"
}
