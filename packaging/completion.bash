# Bash completion for while_prove, while_check, while_explore, while_synth and while_abduce.
# Options come from --help.

# Offers the lines of standard input that continue what is typed. They are data: nothing expands them.
_while_prove_offer() {
  local line quoted typed=${1#[\"\']}
  while IFS= read -r line; do
    printf -v quoted %q "$line"
    if [[ $line == "$typed"* || $quoted == "$typed"* ]]; then COMPREPLY+=("$line"); fi
  done
}

# The names that --spec or --proc takes, for a program.
_while_prove_claims() {
  local prover=${1%while_*}while_prove option=$2 program=$3
  if [[ $option == --spec ]]; then
    "$prover" --list-specs -P "$program"
  else
    "$prover" --list-specs --json -P "$program" | sed -n 's/^ *"procedure": "\(.*\)"$/\1/p' | uniq
  fi 2>/dev/null
}

_while_prove() {
  local tool=$1 typed=$2 previous=$3 word
  COMPREPLY=()
  if [[ $previous == --spec || $previous == --proc ]]; then
    for word in "${COMP_WORDS[@]}"; do
      [[ $word == *.wl || $word == *.wl2 || $word == *.[ci] ]] || continue
      _while_prove_offer "$typed" < <(_while_prove_claims "$tool" "$previous" "$word")
    done
  elif [[ $previous == --expect ]]; then
    _while_prove_offer "$typed" < <(printf '%s\n' proved unsafe diverges)
  elif [[ $typed == -* ]]; then
    _while_prove_offer "$typed" < <("$tool" --help | grep -oE '^ +-[^ ]+' | tr -d ' ' | tr , '\n')
  elif [[ $previous == -P || $previous == --program ]]; then
    mapfile -t COMPREPLY < <(compgen -o plusdirs -f -X '!*.wl' -- "$typed"; compgen -f -X '!*.wl2' -- "$typed"
                             compgen -f -X '!*.[ci]' -- "$typed")
  fi
}

complete -o default -o filenames -F _while_prove while_prove while_check while_explore while_synth while_abduce
