" The Wolfram Language has .wl files too. Its comments, which open with (*, tell them apart.
autocmd BufNewFile,BufRead *.wl,*.wl2,*.defs if search('^\s*(\*\+\s', 'cnw') == 0 | set filetype=whileprove | endif
