#include "abduce/c_draft.hpp"

#include <algorithm>
#include <regex>

#include "c/parts.hpp"
#include "c/translation.hpp"

namespace wp::abduce {
namespace {

class CDraft : public syntax::Draft {
 public:
  CDraft(std::vector<syntax::Input> files, const c::Translation& translation,
         const std::pair<std::shared_ptr<Sources>, FileId>& translated, std::optional<syntax::Input> defined)
      : Draft(translated.first, translated.second, std::move(defined)),
        files_(std::move(files)),
        translation_(translation) {}

  std::string text_with(std::span<const syntax::Filling> fillings) const override {
    std::multimap<std::uint32_t, std::pair<std::uint32_t, std::string>>
        edits;  // From where to where, and what.
    std::set<std::string> defined;
    for (std::size_t at = 0; at < fillings.size(); ++at) {
      const syntax::Gap& gap = gaps()[at];
      const syntax::Filling& filling = fillings[at];
      if (gap.kind == syntax::Gap::Kind::contract && filling.disjuncts.empty()) continue;
      const std::string formula = as_written(formula_of(gap, filling));
      const Span place = sources().origin(gap.place);
      if (gap.kind == syntax::Gap::Kind::placeholders) {
        edits.insert({place.begin, {place.end, formula}});
      } else if (gap.kind == syntax::Gap::Kind::precondition) {
        const bool is_named = sources().text(gap.place).starts_with("spec");
        const auto start =
            static_cast<std::uint32_t>(is_named ? old().find('{', name_end(place)) + 1 : place.begin);
        edits.insert({start, {start, (is_named ? " precondition: " : "precondition: ") + formula + "; "}});
      } else {
        const auto& after = filling.postcondition;
        edits.insert(
            {place.begin,
             {place.begin, "/*@ precondition: " + formula + ";" +
                               (after ? "\n    postcondition: " + as_written(*after) + ";" : "") + " */\n"}});
      }
      defined.insert(filling.definitions.begin(), filling.definitions.end());
    }
    std::string text;
    std::uint32_t copied = 0;
    for (const auto& [begin, edit] : edits) {
      text += old().substr(copied, begin - copied) + edit.second;
      copied = edit.first;
    }
    text += old().substr(copied);
    for (const std::string& definition : defined)
      text += "\n/*@ " + std::regex_replace(definition, std::regex("\\bnil\\b"), "NULL") + "; */\n";
    return text;
  }

  syntax::Module module_of(std::string text) const override {
    std::vector<syntax::Input> files = files_;
    files.front().text = std::move(text);
    return c::Translation(std::move(files), translation_.parts().options).module(definitions());
  }

  // A word before a bracket is a predicate or a record, and one before a prime is bound.
  std::string as_written(const std::string& formula) const override {
    static const std::regex kName(R"(\b[A-Za-z_]\w*\b(?![({']))");
    const std::map<std::string, std::string>& shown = translation_.parts().globals.variables.shown();
    std::string text;
    std::string rest = formula;
    for (std::smatch name; std::regex_search(rest, name, kName); rest = name.suffix()) {
      const auto known = shown.find(name.str());
      text += name.prefix().str() + (name.str() == "nil"    ? "NULL"
                                     : known != shown.end() ? known->second
                                                            : name.str());
    }
    return text + rest;
  }

 private:
  const std::string& old() const { return sources().text(FileId{}); }
  std::size_t name_end(Span named) const { return old().find('"', old().find('"', named.begin) + 1); }

  std::vector<syntax::Input> files_;
  c::Translation translation_;
};

}  // namespace

std::unique_ptr<const syntax::Draft> draft_of_c(const std::vector<std::string>& paths, c::Options options,
                                                std::optional<syntax::Input> definitions) {
  std::vector<syntax::Input> files;
  std::ranges::transform(paths, std::back_inserter(files), syntax::read_input);
  options.reads_every_function = true;
  const c::Translation translation(files, std::move(options));
  return std::make_unique<CDraft>(std::move(files), translation, translation.sources(),
                                  std::move(definitions));
}

}  // namespace wp::abduce
