// c/translation.hpp: the front door: C files in, and a file of our language out.
//
// Everything here reports a mistake in the input, or a construct that is not supported, by InputError.
#pragma once

#include "c/listing.hpp"
#include "c/options.hpp"
#include "syntax/module.hpp"

namespace wp::c {

struct Parts;  // What the translation was made from.

class Translation {
 public:
  Translation(std::vector<syntax::Input> files, Options options);

  const std::string& text() const;
  // Its tasks have the places, names and lines of the C files.
  syntax::Module module(std::optional<syntax::Input> definitions = std::nullopt) const;
  // The C files, and last the text, whose spans have their origins in them.
  std::pair<std::shared_ptr<Sources>, FileId> sources() const;
  const Parts& parts() const { return *parts_; }

 private:
  std::shared_ptr<const Parts> parts_;
};

Translation translate(const std::vector<std::string>& paths, Options options);

}  // namespace wp::c
