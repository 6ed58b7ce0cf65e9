/* Stands in for C23's header, which Ruby's headers ask for when Ruby was built by a newer compiler than libclang. */
#pragma once

#define ckd_add(result, a, b) __builtin_add_overflow((a), (b), (result))
#define ckd_sub(result, a, b) __builtin_sub_overflow((a), (b), (result))
#define ckd_mul(result, a, b) __builtin_mul_overflow((a), (b), (result))
