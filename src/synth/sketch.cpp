#include "synth/sketch.hpp"

#include <algorithm>
#include <functional>
#include <set>
#include <utility>

#include "syntax/lower_program.hpp"

namespace wp::synth {
namespace {

namespace ast = syntax::ast;

class SketchLowering : public syntax::Lowering {
 public:
  SketchLowering(Sketch& sketch, Sites& sites, Budget& budget)
      : Lowering(sketch.module.checked()), sketch_(&sketch), sites_(&sites), budget_(&budget) {}

 private:
  // Emits the points of one hole: each option() starts from the hole's point, and all end where it ends.
  class Menu {
   public:
    Menu(SketchLowering& owner, const void* node, Span span)
        : owner_(&owner),
          id_(owner.sketch_->hole_of.try_emplace(node, id_at<HoleId>(owner.sketch_->holes.size()))
                  .first->second),
          is_first_copy_(index(id_) == owner.sketch_->holes.size()),
          point_(owner.builder().here()),
          span_(span),
          done_(owner.builder().label()) {
      if (is_first_copy_) owner.sketch_->holes.emplace_back();
      mark();
      owner.emit(command::Skip{}, span);
    }

    void option(Option option) {
      owner_->budget_->spend();
      owner_->builder().jump(done_);
      (*owner_->sites_)[index(point_)].value().entries.push_back(owner_->builder().here());
      if (is_first_copy_) owner_->sketch_->holes[index(id_)].options.push_back(std::move(option));
    }

    void constant_into(Var target) {
      mark();
      owner_->emit(command::Havoc{target}, span_);
    }

    void close() { owner_->builder().place(done_); }

   private:
    void mark() {
      owner_->sites_->resize(index(owner_->builder().here()));
      owner_->sites_->push_back(Site{id_, {}});
    }

    SketchLowering* owner_;
    HoleId id_;
    bool is_first_copy_;
    PointId point_;
    Span span_;
    Label done_;
  };

  std::string name(Var var) const { return var.is_nil() ? "nil" : name_of(var); }
  std::string field(std::uint32_t slot) const { return file().fields[slot].name; }

  std::vector<Var> variables(Sort sort) const {
    std::vector<Var> found = variables_for_holes();
    std::erase_if(found, [&](Var var) { return var.sort() != sort; });
    return found;
  }

  std::vector<Var> targets(Sort sort) const {
    std::vector<Var> found = variables(sort);
    std::erase_if(found, [&](Var var) { return is_counter(var); });
    return found;
  }

  std::vector<Var> values(Sort sort) const {
    std::vector<Var> found = variables(sort);
    if (sort == Sort::pointer) found.push_back(kNil);
    return found;
  }

  std::vector<std::uint32_t> slots(Sort sort) const {
    std::vector<std::uint32_t> found;
    for (std::uint32_t slot = 0; slot < file().fields.size(); ++slot) {
      if (file().fields[slot].sort == sort) found.push_back(slot);
    }
    return found;
  }

  void each_field(const ast::Expression& hole, const std::function<Command(Var, std::uint32_t)>& access) {
    const Var base = operand(hole.operands[0]);
    Menu menu(*this, &hole, hole.span);
    for (const std::uint32_t slot : slots(hole.sort)) {
      menu.option({.text = field(slot)});
      emit(access(base, slot), hole.span);
    }
    menu.close();
  }

  void evaluate_hole(Var target, const ast::Expression& hole) override {
    if (hole.kind == Kind::field_hole) {
      return each_field(hole, [&](Var base, std::uint32_t slot) {
        return command::Load{target, base, slot};
      });
    }
    Menu menu(*this, &hole, hole.span);
    for (const ast::Expression& listed : hole.operands) {
      menu.option({.listed = &listed});
      evaluate_into(target, listed, listed.span);
    }
    if (hole.kind == Kind::value_hole) {
      for (const Var value : values(target.sort())) {
        menu.option({.text = name(value)});
        emit(copy(target, value), hole.span);
      }
      if (target.is_integer()) {
        menu.option({.has_constant = true});
        menu.constant_into(target);
      }
    }
    menu.close();
  }

  void assign_to_hole(const ast::Expression& hole, Var source) override {
    if (hole.kind == Kind::field_hole) {
      return each_field(hole, [&](Var base, std::uint32_t slot) {
        return command::Store{base, slot, source};
      });
    }
    Menu menu(*this, &hole, hole.span);
    for (const ast::Expression& listed : hole.operands) {
      menu.option({.listed = &listed});
      if (listed.is_hole()) {
        assign_to_hole(listed, source);
      } else if (listed.kind == Kind::field) {
        emit(command::Store{operand(listed.operands[0]), file().slots.at(listed.text), source}, listed.span);
      } else {
        emit(copy(operand(listed), source), listed.span);
      }
    }
    for (const Var target : hole.kind == Kind::value_hole ? targets(source.sort()) : std::vector<Var>{}) {
      menu.option({.text = name(target)});
      emit(copy(target, source), hole.span);
    }
    menu.close();
  }

  void test_hole(const ast::Expression& hole, Origin origin, Label otherwise, bool wanted) override {
    Menu menu(*this, &hole, hole.span);
    for (const ast::Expression& listed : hole.operands) {
      menu.option({.listed = &listed});
      test(listed, origin, otherwise, wanted);
    }
    if (hole.kind == Kind::condition_hole) {
      offer_comparisons(menu, [&](command::Condition condition) {
        const Label fails = builder().label();
        builder().branch({std::move(condition), origin}, hole.span, wanted ? otherwise : fails);
        if (!wanted) builder().jump(otherwise);
        builder().place(fails);
      });
    }
    menu.close();
  }

  // Every comparison of two values is equivalent to one of these.
  void offer_comparisons(Menu& menu, const std::function<void(command::Condition)>& test) {
    using enum Relation;
    constexpr std::array kSigns{" = ", " != ", " < ", " <= ", " > ", " >= "};
    const auto compare_pointers = [&](Var left, Var right) {
      for (const Relation relation : {unequal, equal}) {
        menu.option({.text = name(left) + kSigns.at(index(relation)) + name(right)});
        test(command::PointerTest{left, right, relation == equal});
      }
    };
    const std::vector<Var> pointers = variables(Sort::pointer);
    const std::vector<Var> integers = variables(Sort::integer);
    for (const Var left : pointers) compare_pointers(left, kNil);
    for (const Var left : variables_for_holes()) {
      for (const Var right : left.is_integer() ? integers : pointers) {
        if (right <= left) continue;
        if (!left.is_integer()) {
          compare_pointers(left, right);
          continue;
        }
        for (const Relation relation : {less, greater, less_equal, greater_equal, unequal, equal}) {
          menu.option({.text = name(left) + kSigns.at(index(relation)) + name(right)});
          test(Fact{Expr::variable(left), relation, Expr::variable(right)});
        }
      }
    }
    compare_pointers(kNil, kNil);
    const Var constant = temporary(Sort::integer);
    for (const Var left : integers) {
      for (const Relation relation : {less, greater, unequal, equal}) {
        menu.option({.text = name(left) + kSigns.at(index(relation)), .has_constant = true});
        menu.constant_into(constant);
        test(Fact{Expr::variable(left), relation, Expr::variable(constant)});
      }
    }
  }

  void command_hole(const ast::Statement& hole) override {
    Menu menu(*this, &hole, hole.span);
    const auto offer = [&](std::string text, const Command& command) {
      menu.option({.text = std::move(text), .effect = command});
      emit(command, hole.span);
    };
    offer("skip", command::Skip{});
    for (const Var target : variables_for_holes()) {
      for (const Var source : values(target.sort())) {
        if (source != target && !is_counter(target))
          offer(name(target) + " := " + name(source), copy(target, source));
      }
    }
    for (const Var base : variables(Sort::pointer)) {
      for (std::uint32_t slot = 0; slot < file().fields.size(); ++slot) {
        const std::string path = name(base) + "." + field(slot);
        const Sort sort = file().fields[slot].sort;
        for (const Var target : targets(sort))
          offer(name(target) + " := " + path, command::Load{target, base, slot});
        for (const Var value : values(sort))
          offer(path + " := " + name(value), command::Store{base, slot, value});
      }
      offer("free(" + name(base) + ")", command::Free{base});
    }
    offer_constants(menu, hole.span);
    menu.close();
  }

  void offer_constants(Menu& menu, Span span) {
    for (const Var target : targets(Sort::integer)) {
      menu.option({.text = name(target) + " := ", .has_constant = true, .effect = command::Havoc{target}});
      menu.constant_into(target);
    }
    for (const std::uint32_t slot : slots(Sort::integer)) {
      const Var constant = temporary(Sort::integer);
      for (const Var base : variables(Sort::pointer)) {
        menu.option({.text = name(base) + "." + field(slot) + " := ",
                     .has_constant = true,
                     .effect = command::Store{base, slot, kNil}});
        menu.constant_into(constant);
        emit(command::Store{base, slot, constant}, span);
      }
    }
  }

  Sketch* sketch_;
  Sites* sites_;
  Budget* budget_;
};

void link_neighbours(const ast::Block& block, Sketch& sketch) {
  std::optional<HoleId> previous;
  for (const ast::Statement& statement : block) {
    for (const ast::Clause& clause : statement.clauses) link_neighbours(clause.body, sketch);
    const auto hole = sketch.hole_of.find(&statement);
    if (hole == sketch.hole_of.end()) {
      previous.reset();
    } else {
      sketch.holes[index(hole->second)].previous = std::exchange(previous, hole->second);
    }
  }
}

bool reads(const Command& command, std::optional<Var> var) {
  return var && std::ranges::binary_search(variables_read(command), *var);
}

// Whether `writer` may change a cell in a way that `other` can see or undo.
bool disturbs_heap(const Command& writer, const Command& other) {
  const auto* load = std::get_if<command::Load>(&other);
  const auto* store = std::get_if<command::Store>(&other);
  if (std::holds_alternative<command::Free>(writer)) return load != nullptr || store != nullptr;
  const auto* written = std::get_if<command::Store>(&writer);
  return written != nullptr && ((load != nullptr && load->field == written->field) ||
                                (store != nullptr && store->field == written->field));
}

}  // namespace

const Option* Sketch::option(HoleId hole, const Filling& filling) const {
  const std::vector<Option>& options = holes[index(hole)].options;
  if (options.empty()) return nullptr;
  return &options[filling[index(hole)] == kUnfilled ? 0 : filling[index(hole)]];
}

Sketch make_sketch(const syntax::Module& module, std::span<const syntax::Claim> claims, Property property,
                   Budget& budget) {
  Sketch sketch{module};
  const syntax::Checked& file = module.checked();
  std::set<const syntax::Routine*> reached;
  for (const syntax::Claim& claim : claims) {
    Sites& sites = sketch.sites.emplace_back();
    Program program = SketchLowering(sketch, sites, budget).run(claim);
    sites.resize(program.points.size());
    reached.insert(claim.routine);
    for (const Procedure& callee : program.procedures)
      reached.insert(&file.routines[file.procedure_numbers.at(callee.name)]);
    sketch.tasks.push_back(module.task_for(claim, std::move(program), property));
  }
  for (const syntax::Routine& routine : file.routines) {
    if (reached.contains(&routine)) {
      sketch.bodies.push_back(routine.body);
      link_neighbours(*routine.body, sketch);
    } else if (!routine.body->empty()) {
      std::ranges::copy_if(module.tree().holes, std::back_inserter(sketch.unreached), [&](Span hole) {
        return routine.body->front().span.begin <= hole.begin && hole.end <= routine.body->back().span.end;
      });
    }
  }
  return sketch;
}

// A command whose result is overwritten at once could be `skip`, and two that commute could be swapped. Both
// give a filling that comes earlier, so the earliest of all equivalent fillings is never left out.
bool is_redundant(const Sketch& sketch, const Filling& filling, HoleId hole, std::uint32_t option) {
  const std::optional<HoleId> previous = sketch.holes[index(hole)].previous;
  if (!previous || filling[index(*previous)] == kUnfilled) return false;
  const std::uint32_t earlier = filling[index(*previous)];
  const Command& first = sketch.holes[index(*previous)].options[earlier].effect.value();
  const Command& second = sketch.holes[index(hole)].options[option].effect.value();
  const std::optional<Var> written = variable_written(first);
  const bool overwritten = written && written == variable_written(second);
  if (!overwritten && option >= earlier) return false;
  if (reads(second, written)) return false;
  return overwritten || !(reads(first, variable_written(second)) || disturbs_heap(first, second) ||
                          disturbs_heap(second, first));
}

}  // namespace wp::synth
