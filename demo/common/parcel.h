/* Copies a structure, and what it points to, into another process of the same program. Windows has
 * no fork to do that. One function describes the pointers, and serves to pack and to unpack.
 *
 * A pointer that is not carried keeps its value, which is right for a function or for static data.
 */
#ifndef REFRACT_COMMON_PARCEL_H
#define REFRACT_COMMON_PARCEL_H

#include "common/message.h"

typedef struct Parcel Parcel;

/* Calls those below for each pointer in `*object` that the other process follows. */
typedef void Carrier(Parcel *parcel, void *object);

/* `pointer` is the address of a pointer to that many bytes, or to null. One that points into
 * something already carried does so in the copy too. */
void carry_bytes(Parcel *parcel, const void *pointer, size_t bytes);
#define CARRY(parcel, pointer) carry_bytes(parcel, &(pointer), sizeof *(pointer))
/* The address of a pointer to a string. */
void carry_text(Parcel *parcel, const void *pointer);
void carry_strings(Parcel *parcel, const Strings *strings);

void parcel_pack(Message *message, void *object, size_t bytes, Carrier *carry);
/* The copy is never freed. */
void *parcel_unpack(Message *message, Carrier *carry);

#endif
