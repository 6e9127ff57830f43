// Ten programs in a row, each on a heap of its own. The queue of the sixth needs a learned predicate.
fields: f0, f1;
precondition: bt(root_0) * root_0!=nil * DLL(head_1,nil,tail_1,nil) * cdll(head_2) * cdll(donor_2) * DLL(head_3,nil,tail_3,nil) * cdll(head_4) * cdll(donor_4) * bt(root_5) * root_5!=nil * bt(root_6) * root_6!=nil * bt(root_7) * DLL(head_8,nil,tail_8,nil) * bt(root_9) * root_9!=nil;
min_0 := root_0;
smaller_0 := min_0.f0;
while smaller_0!=nil do
  min_0 := smaller_0;
  smaller_0 := min_0.f0
od;
above_min_0 := min_0.f1;
cur_1 := head_1;
while cur_1!=nil do
  after_1 := cur_1.f0;
  if * then
    before_1 := cur_1.f1;
    if before_1=nil then
      head_1 := after_1
    else
      before_1.f0 := after_1
    fi;
    if after_1=nil then
      tail_1 := before_1
    else
      after_1.f1 := before_1
    fi;
    free(cur_1)
  fi;
  cur_1 := after_1
od;
cur_1 := tail_1;
while cur_1!=nil do
  cur_1 := cur_1.f1
od;
first_2 := donor_2.f0;
if first_2!=donor_2 then
  last_2 := donor_2.f1;
  at_2 := head_2.f0;
  first_2.f1 := head_2;
  head_2.f0 := first_2;
  last_2.f0 := at_2;
  at_2.f1 := last_2
fi;
free(donor_2);
pos_2 := head_2.f0;
while pos_2!=head_2 do
  pos_2 := pos_2.f0
od;
cur_3 := head_3;
while cur_3!=nil do
  after_3 := cur_3.f0;
  if * then
    before_3 := cur_3.f1;
    if before_3=nil then
      head_3 := after_3
    else
      before_3.f0 := after_3
    fi;
    if after_3=nil then
      tail_3 := before_3
    else
      after_3.f1 := before_3
    fi;
    free(cur_3)
  fi;
  cur_3 := after_3
od;
cur_3 := tail_3;
while cur_3!=nil do
  cur_3 := cur_3.f1
od;
first_4 := donor_4.f0;
if first_4!=donor_4 then
  last_4 := donor_4.f1;
  at_4 := head_4.f0;
  first_4.f1 := head_4;
  head_4.f0 := first_4;
  last_4.f0 := at_4;
  at_4.f1 := last_4
fi;
free(donor_4);
pos_4 := head_4.f0;
while pos_4!=head_4 do
  pos_4 := pos_4.f0
od;
front_5 := new();
front_5.f0 := root_5;
front_5.f1 := nil;
rear_5 := front_5;
while front_5!=nil do
  node_5 := front_5.f0;
  child_5 := node_5.f0;
  if child_5!=nil then
    entry_5 := new();
    entry_5.f0 := child_5;
    entry_5.f1 := nil;
    rear_5.f1 := entry_5;
    rear_5 := entry_5
  fi;
  child_5 := node_5.f1;
  if child_5!=nil then
    entry_5 := new();
    entry_5.f0 := child_5;
    entry_5.f1 := nil;
    rear_5.f1 := entry_5;
    rear_5 := entry_5
  fi;
  entry_5 := front_5;
  front_5 := front_5.f1;
  free(entry_5)
od;
min_6 := root_6;
smaller_6 := min_6.f0;
while smaller_6!=nil do
  min_6 := smaller_6;
  smaller_6 := min_6.f0
od;
above_min_6 := min_6.f1;
stack_7 := new();
stack_7.f0 := root_7;
stack_7.f1 := nil;
while stack_7!=nil do
  frame_7 := stack_7;
  node_7 := frame_7.f0;
  stack_7 := frame_7.f1;
  free(frame_7);
  if node_7!=nil then
    child_7 := node_7.f1;
    frame_7 := new();
    frame_7.f0 := child_7;
    frame_7.f1 := stack_7;
    stack_7 := frame_7;
    child_7 := node_7.f0;
    frame_7 := new();
    frame_7.f0 := child_7;
    frame_7.f1 := stack_7;
    stack_7 := frame_7
  fi
od;
cur_8 := head_8;
while cur_8!=nil do
  after_8 := cur_8.f0;
  if * then
    before_8 := cur_8.f1;
    if before_8=nil then
      head_8 := after_8
    else
      before_8.f0 := after_8
    fi;
    if after_8=nil then
      tail_8 := before_8
    else
      after_8.f1 := before_8
    fi;
    free(cur_8)
  fi;
  cur_8 := after_8
od;
cur_8 := tail_8;
while cur_8!=nil do
  cur_8 := cur_8.f1
od;
min_9 := root_9;
smaller_9 := min_9.f0;
while smaller_9!=nil do
  min_9 := smaller_9;
  smaller_9 := min_9.f0
od;
above_min_9 := min_9.f1
