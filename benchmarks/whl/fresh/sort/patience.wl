row { r=nil => row(r) | r->n',v' * row(n') => row(r) };
fields: under, beside;
precondition: row(deck);
piles := nil;
while deck!=nil do
  card := deck;
  deck := deck.under;
  chosen := nil;
  pile := piles;
  while pile!=nil do
    if * then chosen := pile; pile := nil else pile := pile.beside fi
  od;
  if chosen=nil then
    chosen := new();
    chosen.under := nil;
    chosen.beside := piles;
    piles := chosen
  fi;
  top := chosen.under;
  card.under := top;
  chosen.under := card
od;
while piles!=nil do
  card := piles.under;
  if card=nil then
    pile := piles;
    piles := piles.beside;
    free(pile)
  else
    top := card.under;
    piles.under := top;
    card.under := deck;
    deck := card
  fi
od
