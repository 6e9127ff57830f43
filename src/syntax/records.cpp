#include "syntax/records.hpp"

#include <algorithm>

#include "syntax/wording.hpp"

namespace wp::syntax {
namespace {

void add_record(Checked& file, std::string_view name, const std::vector<ast::Field>& fields, Span span) {
  Record record{.name = std::string(name), .span = span};
  std::unordered_map<std::string_view, Span> own;
  for (const ast::Field& field : fields) {
    if (!own.try_emplace(field.text, field.span).second) {
      file.fail({field.span,
                 "the field " + in_quotes(field.text) + " is declared twice",
                 "each slot needs a name of its own",
                 {{own.at(field.text), "first declared here"}}});
    }
    const auto [entry, is_new] = file.slots.try_emplace(field.text, file.fields.size());
    const Sort sort = field.is_integer ? Sort::integer : Sort::pointer;
    if (is_new) file.fields.push_back({std::string(field.text), sort});
    record.fields.push_back(entry->second);
    record.sorts.push_back(sort);
  }
  file.records.push_back(std::move(record));
}

std::string fields_of(const Checked& file, const Record& record) {
  std::vector<std::string_view> names;
  for (const std::uint32_t field : record.fields) names.emplace_back(file.fields[field].name);
  return names.empty() ? "it has no fields" : "its fields: " + listed(names);
}

}  // namespace

void declare_records(Checked& file) {
  add_record(file, "", file.tree.fields, file.tree.fields_span.value_or(Span{}));
  for (const ast::Record* record : file.scope.value().records()) {
    file.record_ids.emplace(record->name.text, id_at<RecordId>(file.records.size()));
    add_record(file, record->name.text, record->fields, record->span);
  }
}

std::uint32_t field_number(const Checked& file, const ast::Name& field) {
  if (const auto found = file.slots.find(field.text); found != file.slots.end()) return found->second;
  std::vector<std::string_view> declared;
  for (const Field& known : file.fields) declared.emplace_back(known.name);
  file.fail({field.span, "unknown field " + in_quotes(field.text),
             declared.empty() ? kDeclareFields : "declared fields: " + listed(declared)});
}

RecordId record_named(const Checked& file, const ast::Name& name) {
  if (const auto found = file.record_ids.find(name.text); found != file.record_ids.end())
    return found->second;
  std::vector<std::string_view> declared;
  for (const Record& record : std::span(file.records).subspan(1)) declared.emplace_back(record.name);
  file.fail({name.span, "unknown record " + in_quotes(name.text),
             declared.empty()
                 ? "declare it first, as in 'record " + std::string(name.text) + " { next, key: int }'"
                 : "declared records: " + listed(declared)});
}

RecordId record_allocated(const Checked& file, const ast::Expression& allocation) {
  if (!allocation.text.empty()) return record_named(file, allocation.name());
  if (!file.tree.fields.empty()) return kUnnamedRecord;
  file.fail({allocation.span, "'new()' needs to know the fields of a cell",
             file.records.size() == 1 ? kDeclareFields
                                      : "name the record, as in 'new " + file.records[1].name + "()'"});
}

std::vector<const ast::Expression*> slot_values(const Checked& file, const ast::Atom& cell) {
  const Record& record = file.records[index(record_named(file, cell.record.value()))];
  const std::span<const ast::Expression> given = std::span(cell.operands).subspan(1);
  std::vector<const ast::Expression*> values(record.fields.size());
  const auto fail = [&](Span span, const std::string& message, const std::string& hint) {
    file.fail({span, message, hint, {{record.span, "the record is declared here"}}});
  };
  if (cell.fields.empty() && !given.empty() && given.size() != values.size()) {
    fail(cell.span,
         in_quotes(record.name) + " has " + counted(values.size(), "field") + ", but this cell gives " +
             std::to_string(given.size()),
         "give them all in order, or name those that matter; " + fields_of(file, record));
  }
  for (std::size_t at = 0; at < given.size(); ++at) {
    std::size_t slot = at;
    if (!cell.fields.empty()) {
      const auto& [name, span] = cell.fields[at];
      const auto number = file.slots.find(name);
      const auto place =
          number == file.slots.end() ? record.fields.end() : std::ranges::find(record.fields, number->second);
      if (place == record.fields.end())
        fail(span, in_quotes(record.name) + " has no field " + in_quotes(name), fields_of(file, record));
      slot = static_cast<std::size_t>(place - record.fields.begin());
      if (values[slot] != nullptr)
        fail(span, "the field " + in_quotes(name) + " is given twice", "state an equality instead");
    }
    values[slot] = &given[at];
  }
  return values;
}

}  // namespace wp::syntax
