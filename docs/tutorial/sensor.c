#include <stdlib.h>

struct sample { int value; };

int read_sensor(int channel);

/*@ precondition: emp; postcondition: result->sample{_}; */
struct sample *new_sample(void);

int main(void) {
  struct sample *s = new_sample();
  s->value = read_sensor(1);
  free(s);
}
