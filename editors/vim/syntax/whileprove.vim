" The programs and definitions of while_prove. Of two matches that start together, the later counts.
if exists('b:current_syntax')
  finish
endif

syntax match whileproveOperator ":=\|->\|=>\|\\/\|&&\|||\|[=!<>]=\|++\|[-+*/%=!<>|~]"
syntax match whileproveNumber "\d\+"
syntax match whileproveName "\h\w*"
syntax match whileprovePredicate "\v\h\w*\ze(\^\d+)?\s*[({]"
syntax match whileproveOperator "\v(in|notin)>"
syntax match whileproveConstant "\v(nil|emp|true|false)>"
syntax match whileproveSpecification "\v(fields|record|int|global|proc|returns|spec|safety|termination|precondition|postcondition|invariant|decreases|lemma|assumed|track|cells|in|notin)>"
syntax match whileproveCommand "\v(if|then|elif|else|fi|while|for|to|downto|do|od|break|continue|return|stop|skip|new|free|assume|assert|label|goto|limit_runs|limit_faults)>"
" Few words are reserved, so a field, a primed name or a target may be spelt like a keyword.
syntax match whileproveName "\.\h\w*\|\h\w*'\+\|\h\w*\ze\s*:="
syntax match whileproveHole "??"
syntax match whileproveString /"\(\\.\|[^"\\]\)*"\?/
syntax match whileproveComment "//.*" contains=@Spell
syntax region whileproveComment start="/\*" end="\*/" contains=@Spell
syntax sync ccomment whileproveComment minlines=200

highlight default link whileproveOperator Operator
highlight default link whileproveNumber Number
highlight default link whileprovePredicate Function
highlight default link whileproveConstant Constant
highlight default link whileproveSpecification PreProc
highlight default link whileproveCommand Statement
highlight default link whileproveHole Todo
highlight default link whileproveString String
highlight default link whileproveComment Comment

let b:current_syntax = 'whileprove'
