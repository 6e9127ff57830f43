# Bash completion for while_prove, while_check, while_explore and while_synth. Options come from --help.

# Offers the lines of standard input that continue what is typed. They are data: nothing expands them.
_while_prove_offer() {
  local line quoted typed=${1#[\"\']}
  while IFS= read -r line; do
    printf -v quoted %q "$line"
    if [[ $line == "$typed"* || $quoted == "$typed"* ]]; then COMPREPLY+=("$line"); fi
  done
}

_while_prove() {
  local tool=$1 typed=$2 previous=$3 word
  COMPREPLY=()
  if [[ $previous == --spec ]]; then
    for word in "${COMP_WORDS[@]}"; do
      [[ $word == *.wl ]] || continue
      _while_prove_offer "$typed" < <("${tool%while_*}while_prove" --list-specs -P "$word" 2>/dev/null)
    done
  elif [[ $previous == --expect ]]; then
    _while_prove_offer "$typed" < <(printf '%s\n' proved unsafe diverges)
  elif [[ $typed == -* ]]; then
    _while_prove_offer "$typed" < <("$tool" --help | grep -oE '^ +-[^ ]+' | tr -d ' ' | tr , '\n')
  elif [[ $previous == -P || $previous == --program ]]; then
    mapfile -t COMPREPLY < <(compgen -o plusdirs -f -X '!*.wl' -- "$typed")
  fi
}

complete -o default -o filenames -F _while_prove while_prove while_check while_explore while_synth
