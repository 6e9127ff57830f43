// Builds the input of sort/strand-sort.wl, and then runs it.
fields: next;
precondition: emp;
input := nil;
while wanted > 0 do
  wanted := wanted - 1;
  made := new(); made.next := input; input := made
od;
result := new();
result.next := nil;
while input!=nil do
  strand := input;
  strand_tail := input;
  input := input.next;
  prev := nil;
  cur := input;
  while cur!=nil do
    succ := cur.next;
    if * then
      if prev=nil then
        input := succ
      else
        prev.next := succ
      fi;
      strand_tail.next := cur;
      strand_tail := cur
    else
      prev := cur
    fi;
    cur := succ
  od;
  strand_tail.next := nil;
  pos := result;
  while strand!=nil do
    succ := pos.next;
    if succ=nil then
      pos.next := strand;
      strand := nil
    else
      if * then
        pos := succ
      else
        node := strand;
        strand := strand.next;
        node.next := succ;
        pos.next := node;
        pos := node
      fi
    fi
  od
od;
input := result.next;
free(result)
