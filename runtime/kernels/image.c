// NVIDIA documents neither the fat binary's headers nor the cubin's attributes. The layouts here
// are those that nvcc 13.0 was seen to write.
#include "runtime/kernels/image.h"

#include "rules/call.h"
#include "runtime/base/alloc.h"
#include "runtime/kernels/ptx.h"

#include <dlfcn.h>
#include <limits.h>
#include <stdatomic.h>
#include <string.h>

static const uint32_t WRAPPER_MAGIC = 0x466243b1, FAT_MAGIC = 0xba55ed50;
enum { MEMBER_PTX = 1, MEMBER_CUBIN = 2, FLAG_LZ4 = 0x2000, FLAG_ZSTD = 0x8000 };
enum { MAX_UNPACKED = 1 << 29, MAX_PARAMS = 4096 };

typedef struct FatHeader {
    uint32_t magic;
    uint16_t version, header_size;
    uint64_t size;
} FatHeader;

typedef struct Member {
    uint16_t kind, version;
    uint32_t header_size;
    uint64_t size;
    uint32_t packed_size, unused[5];
    uint64_t flags, reserved, unpacked_size;
} Member;

struct Image {
    Bytes code;
    bool owns_code, unpacked;
    Bytes ptx, cubin; // its own copies, which end in a NUL
};

typedef size_t Zstd(void *into, size_t capacity, const void *from, size_t size);
typedef int Lz4(const void *from, void *into, int size, int capacity);

static Zstd *_Atomic zstd;
static Lz4 *_Atomic lz4;

static void *system_function(const char *library, const char *name)
{
    void *handle = dlopen(library, RTLD_LAZY | RTLD_LOCAL);
    return handle ? dlsym(handle, name) : NULL;
}

void image_find_decompressors(void)
{
    zstd = (Zstd *)system_function("libzstd.so.1", "ZSTD_decompress");
    lz4 = (Lz4 *)system_function("liblz4.so.1", "LZ4_decompress_safe");
}

static size_t cubin_size(const void *code)
{
    Elf64_Ehdr header;
    memcpy(&header, code, sizeof header);
    size_t sections = header.e_shoff + header.e_shnum * sizeof(Elf64_Shdr);
    size_t segments = header.e_phoff + header.e_phnum * sizeof(Elf64_Phdr);
    return sections > segments ? sections : segments;
}

static bool has_magic(const void *code, uint32_t magic)
{
    return strncmp(code, (const char *)&magic, sizeof magic) == 0;
}

Bytes image_measure(const void *code)
{
    FatHeader header;
    if (code && has_magic(code, WRAPPER_MAGIC))
        memcpy(&code, (const char *)code + 8, sizeof code);
    if (!code)
        return (Bytes){0};
    if (strncmp(code, ELFMAG, SELFMAG) == 0)
        return (Bytes){code, cubin_size(code)};
    if (!has_magic(code, FAT_MAGIC))
        return strstr(code, ".version") ? (Bytes){code, strlen(code)} : (Bytes){0};
    memcpy(&header, code, sizeof header);
    return (Bytes){code, header.header_size + header.size};
}

Image *image_new(Bytes code, bool lasting)
{
    Image *image = NEW(Image);
    image->code = (Bytes){lasting ? code.data : duplicate(code.data, code.size), code.size};
    image->owns_code = !lasting;
    return image;
}

void image_free(Image *image)
{
    if (image->owns_code)
        free((void *)image->code.data);
    free((void *)image->ptx.data);
    free((void *)image->cubin.data);
    free(image);
}

static Bytes copy_of(Bytes bytes)
{
    if (!bytes.data)
        return bytes;
    return (Bytes){(void *)duplicate_text((const char *)bytes.data, bytes.size), bytes.size};
}

static Bytes unpack_member(const Member *member, Bytes contents)
{
    if (!(member->flags & (FLAG_LZ4 | FLAG_ZSTD)))
        return copy_of(contents);
    Bytes packed = bytes_slice(contents, 0, member->packed_size);
    size_t size = member->unpacked_size;
    if (!packed.data || packed.size > INT_MAX || size > MAX_UNPACKED)
        return (Bytes){0};
    unsigned char *data = allocate(size + 1);
    if (member->flags & FLAG_ZSTD ? zstd && zstd(data, size, packed.data, packed.size) <= size
                                  : lz4 && lz4(packed.data, data, (int)packed.size, (int)size) > 0)
        return (Bytes){data, size};
    free(data);
    return (Bytes){0};
}

static void unpack_fat(Image *image, uint64_t at)
{
    Member member;
    while (bytes_read(image->code, at, &member, sizeof member)) {
        Bytes contents = bytes_slice(image->code, at + member.header_size, member.size);
        if (!contents.data || member.header_size < sizeof member)
            return;
        if (member.kind == MEMBER_PTX && !image->ptx.data)
            image->ptx = unpack_member(&member, contents);
        if (member.kind == MEMBER_CUBIN && !image->cubin.data)
            image->cubin = unpack_member(&member, contents);
        at += member.header_size + member.size;
    }
}

static void unpack(Image *image)
{
    FatHeader header;
    if (image->unpacked)
        return;
    image->unpacked = true;
    if (bytes_read(image->code, 0, &header, sizeof header) && header.magic == FAT_MAGIC)
        unpack_fat(image, header.header_size);
    else
        *(elf_is(image->code) ? &image->cubin : &image->ptx) = copy_of(image->code);
}

bool image_may_have_kernel(Image *image, const char *name)
{
    unpack(image);
    if (image->ptx.data)
        return ptx_has_kernel((const char *)image->ptx.data, name);
    return !image->cubin.data || elf_section_named(image->cubin, ".text.", name).data;
}

static void read_param(Kernel *kernel, Bytes value)
{
    struct {
        uint32_t index;
        uint16_t ordinal, offset;
        uint32_t flags;
    } param;
    if (!bytes_read(value, 0, &param, sizeof param) || param.ordinal >= MAX_PARAMS)
        return;
    while (kernel->params.count <= param.ordinal)
        APPEND(kernel->params, (Param){0});
    kernel->params.items[param.ordinal] = (Param){param.offset, param.flags >> 18};
    if (param.flags >> 18 == sizeof(Address))
        APPEND(kernel->slots, (Slot){param.ordinal, 0, ACCESS_UNKNOWN});
}

// Machine code tells the parameters' sizes, but not what is done with them.
static void study_cubin(Bytes cubin, Kernel *kernel)
{
    enum { FORMAT_SIZED = 4, MAX_THREADS = 0x05, PARAMETER = 0x17 };
    struct {
        uint8_t format, attribute;
        uint16_t size;
    } entry;
    Bytes info = elf_section_named(cubin, ".nv.info.", kernel->name);
    for (size_t at = 0; bytes_read(info, at, &entry, sizeof entry);) {
        size_t size = entry.format == FORMAT_SIZED ? entry.size : 0;
        Bytes value = bytes_slice(info, at + sizeof entry, size);
        Dim3 bounds;
        if (entry.attribute == PARAMETER)
            read_param(kernel, value);
        if (entry.attribute == MAX_THREADS && bytes_read(value, 0, &bounds, sizeof bounds))
            kernel->max_threads = bounds.x * bounds.y * bounds.z;
        at += sizeof entry + size;
    }
}

void image_study(Image *image, Kernel *kernel)
{
    unpack(image);
    if (!image->ptx.data || !ptx_study((const char *)image->ptx.data, kernel))
        study_cubin(image->cubin, kernel);
}

uint64_t image_variable(Image *image, const char *name, Bytes *initial)
{
    Elf64_Shdr section;
    unpack(image);
    *initial = (Bytes){0};
    for (SymbolReader reader = elf_symbols(image->cubin); elf_next_symbol(&reader);) {
        const Elf64_Sym *symbol = &reader.symbol;
        if (strcmp(reader.name, name) != 0 || ELF64_ST_TYPE(symbol->st_info) == STT_FUNC)
            continue;
        if (elf_section_at(image->cubin, symbol->st_shndx, &section))
            *initial = bytes_slice(elf_contents(image->cubin, &section), symbol->st_value,
                                   symbol->st_size);
        return symbol->st_size;
    }
    return image->ptx.data ? ptx_variable_size((const char *)image->ptx.data, name) : 0;
}
