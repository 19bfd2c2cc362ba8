# Writes the public tables of three R packages as CSV, with the label last and missing cells empty.
folder <- commandArgs(trailingOnly = TRUE)[1]
dir.create(folder, showWarnings = FALSE, recursive = TRUE)

export <- function(file, package, name, label, drop = character()) {
  table <- get(data(list = name, package = package))
  inputs <- setdiff(names(table), c(label, drop))
  write.csv(table[c(inputs, label)], file.path(folder, paste0(file, ".csv")), row.names = FALSE, na = "")
}

export("crabs", "MASS", "crabs", "sex", drop = "index")
export("wisconsin", "MASS", "biopsy", "class", drop = "ID")
export("pima", "mlbench", "PimaIndiansDiabetes2", "diabetes")
export("sonar", "mlbench", "Sonar", "Class")
export("ionosphere", "mlbench", "Ionosphere", "Class")
export("votes", "mlbench", "HouseVotes84", "Class")
export("glass", "mlbench", "Glass", "Type")
export("vehicle", "mlbench", "Vehicle", "Class")
export("vowel", "mlbench", "Vowel", "Class", drop = "V1")
export("zoo", "mlbench", "Zoo", "type")
export("soybean", "mlbench", "Soybean", "Class")
export("satellite", "mlbench", "Satellite", "classes")
export("dna", "mlbench", "DNA", "Class")
export("letter", "mlbench", "LetterRecognition", "lettr")
export("shuttle", "mlbench", "Shuttle", "Class")
export("spam", "kernlab", "spam", "type")
export("musk", "kernlab", "musk", "Class")
export("promoters", "kernlab", "promotergene", "Class")
export("income", "kernlab", "income", "SEX")
