// Builds the input of sort/natural-merge-sort.wl, and then runs it.
fields: next_run, next;
precondition: emp;
input := nil;
while wanted > 0 do
  wanted := wanted - 1;
  made := new(); made.next := input; input := made
od;
runs := nil;
while input!=nil do
  header := new();
  header.next_run := runs;
  header.next := input;
  runs := header;
  last := input;
  input := input.next;
  scan := input;
  while scan!=nil do
    if * then
      scan := nil
    else
      last := input;
      input := input.next;
      scan := input
    fi
  od;
  last.next := nil
od;
if runs!=nil then
  second := runs.next_run;
  while second!=nil do
    left := runs.next;
    right := second.next;
    tail := runs;
    while left!=nil do
      if right=nil then
        right := left;
        left := nil
      else
        if * then
          tail.next := left;
          tail := left;
          left := left.next
        else
          tail.next := right;
          tail := right;
          right := right.next
        fi
      fi
    od;
    tail.next := right;
    rest := second.next_run;
    runs.next_run := rest;
    free(second);
    second := rest
  od;
  input := runs.next;
  free(runs)
fi
