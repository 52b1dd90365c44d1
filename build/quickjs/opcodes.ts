/** QuickJS's instructions, in the order of `quickjs-opcode.h`. `layout-checks.ts` compares them with the binary. */
// biome-ignore format: one name to a line would take 244 lines.
const NAMES = [
  "invalid", "push_i32", "push_const", "fclosure", "push_atom_value", "private_symbol", "undefined", "null",
  "push_this", "push_false", "push_true", "object", "special_object", "rest", "drop", "nip", "nip1", "dup", "dup1",
  "dup2", "dup3", "insert2", "insert3", "insert4", "perm3", "perm4", "perm5", "swap", "swap2", "rot3l", "rot3r",
  "rot4l", "rot5l", "call_constructor", "call", "tail_call", "call_method", "tail_call_method", "array_from", "apply",
  "return", "return_undef", "check_ctor_return", "check_ctor", "init_ctor", "check_brand", "add_brand", "return_async",
  "throw", "throw_error", "eval", "apply_eval", "regexp", "get_super", "import", "get_var_undef", "get_var", "put_var",
  "put_var_init", "get_ref_value", "put_ref_value", "get_field", "get_field2", "put_field", "get_private_field",
  "put_private_field", "define_private_field", "get_array_el", "get_array_el2", "get_array_el3", "put_array_el",
  "get_super_value", "put_super_value", "define_field", "set_name", "set_name_computed", "set_proto", "set_home_object",
  "define_array_el", "append", "copy_data_properties", "define_method", "define_method_computed", "define_class",
  "define_class_computed", "get_loc", "put_loc", "set_loc", "get_arg", "put_arg", "set_arg", "get_var_ref",
  "put_var_ref", "set_var_ref", "set_loc_uninitialized", "get_loc_check", "put_loc_check", "set_loc_check",
  "put_loc_check_init", "get_loc_checkthis", "get_var_ref_check", "put_var_ref_check", "put_var_ref_check_init",
  "close_loc", "if_false", "if_true", "goto", "catch", "gosub", "ret", "nip_catch", "to_object", "to_propkey",
  "with_get_var", "with_put_var", "with_delete_var", "with_make_ref", "with_get_ref", "make_loc_ref", "make_arg_ref",
  "make_var_ref_ref", "make_var_ref", "for_in_start", "for_of_start", "for_await_of_start", "for_in_next",
  "for_of_next", "for_await_of_next", "iterator_check_object", "iterator_get_value_done", "iterator_close",
  "iterator_next", "iterator_call", "initial_yield", "yield", "yield_star", "async_yield_star", "await", "neg", "plus",
  "dec", "inc", "post_dec", "post_inc", "dec_loc", "inc_loc", "add_loc", "not", "lnot", "typeof", "delete",
  "delete_var", "mul", "div", "mod", "add", "sub", "pow", "shl", "sar", "shr", "lt", "lte", "gt", "gte", "instanceof",
  "in", "eq", "neq", "strict_eq", "strict_neq", "and", "xor", "or", "is_undefined_or_null", "private_in",
  "push_bigint_i32", "nop", "push_minus1", "push_0", "push_1", "push_2", "push_3", "push_4", "push_5", "push_6",
  "push_7", "push_i8", "push_i16", "push_const8", "fclosure8", "push_empty_string", "get_loc8", "put_loc8", "set_loc8",
  "get_loc0", "get_loc1", "get_loc2", "get_loc3", "put_loc0", "put_loc1", "put_loc2", "put_loc3", "set_loc0",
  "set_loc1", "set_loc2", "set_loc3", "get_arg0", "get_arg1", "get_arg2", "get_arg3", "put_arg0", "put_arg1",
  "put_arg2", "put_arg3", "set_arg0", "set_arg1", "set_arg2", "set_arg3", "get_var_ref0", "get_var_ref1",
  "get_var_ref2", "get_var_ref3", "put_var_ref0", "put_var_ref1", "put_var_ref2", "put_var_ref3", "set_var_ref0",
  "set_var_ref1", "set_var_ref2", "set_var_ref3", "get_length", "if_false8", "if_true8", "goto8", "goto16", "call0",
  "call1", "call2", "call3", "is_undefined", "is_null", "typeof_is_undefined", "typeof_is_function",
] as const;

export type Opcode = (typeof NAMES)[number];

export const OPCODES = Object.fromEntries(NAMES.map((name, code) => [name, code])) as Record<Opcode, number>;
