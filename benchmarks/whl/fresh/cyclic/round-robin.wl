run { from=to => run(to,from) | from!=to * from->v',n' * run(to,n') => run(to,from) };
wheel { e->v',n' * run(e,n') => wheel(e) };
fields: item, link;
precondition: wheel(current) * run(nil,ticks);
while ticks!=nil do
  following := current.link;
  if * then
    current := following
  else
    if * then
      task := new();
      task.link := following;
      current.link := task
    else
      if following!=current then
        after := following.link;
        current.link := after;
        free(following)
      fi
    fi
  fi;
  ticks := ticks.link
od;
at := current.link;
while at!=current do at := at.link od
