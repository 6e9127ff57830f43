beads { b->v',w',n' * beads(n') => beads(b) | nil=b => beads(b) };
fields: key, value, link;
precondition: beads(kept) * beads(banned);
before := nil;
at := kept;
while at!=nil do
  if banned=nil then
    at := nil
  else
    if * then
      banned := banned.link
    else
      after := at.link;
      if * then
        before := at
      else
        if before=nil then kept := after else before.link := after fi;
        free(at)
      fi;
      at := after
    fi
  fi
od;
while kept!=nil do kept := kept.link od
