# Each global is marked as read or written.
. "$(dirname "$0")/../support/dumps.sh"

module compute <<'END'
workgroup 1 1 1
storage 0 write
storage 1 write
%word = LoadStorage32 0, 0
%old = StorageAtomicIAdd32 1, 0, %word
END
after trim-cbufs
lacks out '!read|!written'
after gather-info
has out 'storage slot 0 !read( !coherent)?$'
has out 'storage slot 1 !read !written'
