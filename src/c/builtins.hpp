// c/builtins.hpp: the functions without a body whose meaning we know.
#pragma once

#include "c/tree.hpp"

namespace wp::c {

struct Builtin {
  enum class Kind : std::uint8_t {
    none,
    malloc,
    calloc,
    alloca,
    free,
    memset,
    memcpy,
    exit,
    failed_assertion,
    assertion,
    assumption,
    first_argument,
    absolute,
    input,  // Any value of its type.
    random,
    character,
    scan,
    print,
  };
  Kind kind = Kind::none;
  int stream = -1;          // Which argument must be a standard stream, if any.
  int text = -1;            // Which is a string.
  bool formats = false;     // That string is a format.
  bool takes_null = false;  // In place of that stream or string.

  bool allocates() const { return kind == Kind::malloc || kind == Kind::calloc || kind == Kind::alloca; }
};

Builtin builtin_of(const Function& function);
Builtin builtin_called(const Expression& expression, const Unit& unit);  // Of no kind if it is no such call.

// Whether a call to it needs no value for this argument: a stream, a format, or a literal that is printed.
bool ignores_argument(const Builtin& builtin, const Expression& call, std::size_t position);

const Expression& without_pointer_casts(const Expression& expression, const Unit& unit);

}  // namespace wp::c
