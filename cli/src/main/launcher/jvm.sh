# shellcheck shell=sh disable=SC2154
# How cldb's JVM is started, for the checkout's bin/cldb and for the packaged one.
# Both set cldb_java, cldb_jar, cldb_options (the JVM's flags) and cldb_cache (this jar's AOT cache).

# Java cannot name a file with an accent in its path in the C locale, nor in one that is not
# installed, as happens over SSH. A host gets the old value back.
case $(locale charmap 2>&1) in
  ANSI* | *ASCII | *:*) export CLDB_LOCALE_WAS="LC_ALL=${LC_ALL:-}" LC_ALL=C.UTF-8 ;;
esac

# Records the classes and profiles of a typical run. Without the cache cldb only starts more slowly.
# The two steps are spelled out because the JVM's one-step form splits paths at spaces.
train() {
  "$cldb_java" "@$cldb_options" -XX:AOTMode=record "-XX:AOTConfiguration=$cldb_cache.$$.record" \
    -cp "$cldb_jar" cldb.cli.Training &&
    "$cldb_java" "@$cldb_options" -XX:AOTMode=create "-XX:AOTConfiguration=$cldb_cache.$$.record" \
      "-XX:AOTCache=$cldb_cache.$$" -cp "$cldb_jar" &&
    mv -f "$cldb_cache.$$" "$cldb_cache"
  trained=$?
  rm -f "$cldb_cache.$$" "$cldb_cache.$$.record"
  return $trained
}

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
