Cavity's libraries, with the licence that each declares:

<#list dependencyMap as entry>
  ${entry.getKey().groupId}:${entry.getKey().artifactId}:${entry.getKey().version} (${entry.getValue()?join("; ")})
</#list>

The OpenBLAS jar holds these native libraries. Their licences are in the folder "licences".

  OpenBLAS, with LAPACK (BSD 3-Clause); source at https://github.com/OpenMathLib/OpenBLAS
  GCC's libgfortran and libgcc_s (GPL 3 or later, with the GCC Runtime Library Exception 3.1); source at https://gcc.gnu.org
  GCC's libquadmath (LGPL 2.1 or later); the same source

Parquet's codecs hold these native libraries, for every platform. The licences of Snappy, Zstandard
and the Brotli decoder are in the same folder.

  Snappy (BSD 3-Clause) and Bitshuffle (MIT), in snappy-java; source at https://github.com/xerial/snappy-java
  Zstandard (BSD 3-Clause), in zstd-jni; source at https://github.com/luben/zstd-jni
