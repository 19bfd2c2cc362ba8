package io.cavity.table.encoding;

import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The columns that the user has set aside.
 *
 * @param columns in the order of the table
 * @param id the column that names the rows: the user's, or else the first that was detected
 */
public record Roles(Map<String, Role> columns, @Nullable String id) {
  public Optional<String> columnFor(Role role) {
    return columns.keySet().stream().filter(name -> columns.get(name) == role).findFirst();
  }
}
