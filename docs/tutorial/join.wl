fields: next;
lemma any_end: ls(x, y) * ls(y, z) |- ls(x, z);
lemma nil_end: ls(x, y) * ls(y, nil) |- ls(x, nil);
