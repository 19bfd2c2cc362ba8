/** Parquet files, through parquet-java and without Hadoop. Nothing else loads that library. */
@NullMarked
package io.cavity.io.parquet;

import org.jspecify.annotations.NullMarked;
